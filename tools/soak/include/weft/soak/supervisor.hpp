#pragma once

#include <weft/platform/process.hpp>

#include <cstdint>
#include <optional>
#include <string>

namespace weft {

/// Splits the program in two, so that the parent can tell how the child's run ended, even by a crash or a hang. Make
/// it before any thread starts. The child does not outlive the parent.
class Supervisor {
public:
    /// How the child ended.
    struct Ending {
        /// Its exit status, or 1 if there is a `failure`.
        int status = 0;
        /// Whether it had called `reach`.
        bool hasStarted = false;
        /// What went wrong, if the child could not say so itself.
        std::optional<std::string> failure;
    };

    /// Returns in both processes. Throws if there can be no second one.
    Supervisor();
    Supervisor(const Supervisor&) = delete;
    Supervisor& operator=(const Supervisor&) = delete;
    /// In the child, this marks the end of the run: an exit before it is a failure.
    ~Supervisor();

    /// Whether this is the process that runs the game.
    [[nodiscard]] bool isChild() const { return processes_.isChild(); }

    /// For the child: has it killed once it has finished no step for so long. 0, as at first, is never.
    void setTimeout(std::uint32_t seconds);
    /// For the child: says that the game has started, and has finished so many steps.
    void reach(std::uint64_t steps);

    /// For the parent: waits for the child's end, and passes an interrupt on. A terminal shows the count of steps.
    [[nodiscard]] Ending wait();

private:
    struct Shared;

    [[nodiscard]] std::string moment() const;

    platform::ProcessPair processes_;
    Shared* shared_;
};

} // namespace weft
