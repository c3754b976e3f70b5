// This process, with its signals and its memory, and the processes that it starts.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <system_error>
#include <vector>

namespace weft::platform {

/// Call it first in `main`. It gives the arguments in UTF-8, makes a closed pipe and the limit on a file's size into
/// failed writes, where they would kill the program, and keeps any file from taking the number of a closed standard
/// stream.
[[nodiscard]] std::vector<std::string> prepareProgram(int argc, char** argv);

/// Runs `work` with all that is written to stderr dropped, by any library and on any thread.
void runSilenced(const std::function<void()>& work);

/// From now on Ctrl-C, SIGTERM and SIGHUP call `isFatal` as a signal handler, and end the process only if it gives
/// true. Where SIGHUP is ignored, as under `nohup`, it stays so.
void catchStopSignals(bool (*isFatal)());

/// Two measures of the process's memory, in bytes. Neither is enough: the heap leaves out Python's objects, and what is
/// resident leaves out what was never written. One that cannot be had is 0.
struct MemoryUse {
    std::uint64_t heap = 0;
    std::uint64_t resident = 0;

    [[nodiscard]] static MemoryUse now();
};

/// How a program ended, and what it printed.
struct ProgramResult {
    /// Set if it could not be started.
    std::error_code error;
    bool hasSucceeded = false;
    std::string out;
    std::string err;
};

/// Runs a program from the PATH, with no shell and no input, and waits for its end. The first argument is its name.
[[nodiscard]] ProgramResult runProgram(std::vector<std::string> arguments);

/// This process and a second one that runs the same program, with memory that they share. The child does not outlive
/// the parent. It is a fork, which no portable library offers; on Windows the program is started again.
class ProcessPair {
public:
    /// How the child ended.
    struct Exit {
        int status = 0;
        /// What killed it, in words; empty if it exited.
        std::string crash;
    };

    /// Returns in both processes. Call it before any thread starts. Throws std::system_error.
    explicit ProcessPair(std::size_t sharedBytes);
    ProcessPair(const ProcessPair&) = delete;
    ProcessPair& operator=(const ProcessPair&) = delete;
    ~ProcessPair();

    [[nodiscard]] bool isChild() const { return child_ == 0; }
    /// The shared memory, which starts as zeros.
    [[nodiscard]] void* shared() const { return shared_; }

    /// For the parent: how the child ended, once it has. It never waits.
    [[nodiscard]] std::optional<Exit> poll() const;
    /// For the parent: passes a Ctrl-C on.
    void interruptChild() const;
    /// For the parent: ends the child at once.
    void killChild() const;

private:
    void* shared_ = nullptr;
    std::size_t sharedBytes_;
    std::intptr_t child_ = 0;
};

} // namespace weft::platform
