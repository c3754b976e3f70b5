#pragma once

#include <weft/platform/process.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace weft {

/// Starts a child process to run the game, so that the parent can report how the run ended, even by a crash or a hang.
/// Construct it before any thread starts. The child does not outlive the parent.
class Supervisor {
public:
    /// How the child ended.
    struct Ending {
        /// The child's exit status, or 1 if there is a `failure`.
        int status = 0;
        /// Whether the child had called `reach`.
        bool hasStarted = false;
        /// What went wrong, if the child could not say so itself.
        std::optional<std::string> failure;
    };

    /// Returns in both processes. Throws if the child cannot be started.
    Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    /// In the child, this marks the end of the run: an exit before it is a failure.
    ~Supervisor();

    /// Whether this is the process that runs the game.
    [[nodiscard]] bool isChild() const { return processes_.isChild(); }

    /// For the child: asks to be killed once it has finished no step for `seconds`. The default, 0, is never.
    void setTimeout(std::uint32_t seconds);
    /// For the child: reports that the game has started, and has finished this many steps.
    void reach(std::uint64_t steps);

    /// For the parent: waits for the child's end, and passes an interrupt on. A terminal shows the count of steps.
    [[nodiscard]] Ending wait();

private:
    /// What the child reports, in memory that both processes share.
    struct Shared;

    [[nodiscard]] std::string whenText() const;

    platform::ProcessPair processes_;
    Shared* shared_;
};

} // namespace weft
