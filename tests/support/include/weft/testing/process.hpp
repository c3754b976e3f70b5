#pragma once

#include <weft/testing/temporary_folder.hpp>

#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace weft::testing {

/// A program to run, with no shell.
struct Command {
    std::vector<std::string> arguments;
    /// Its current folder; by default, the test's.
    std::string folder;
    /// `NAME=VALUE` sets a variable, and `NAME` removes it.
    std::vector<std::string> environment;
};

/// How a program ended.
struct Outcome {
    /// The exit status, or 128 plus the signal that killed it.
    int status = 0;
    std::string out;
    std::string err;
};

/// A running program, which is stopped if it outlives this.
class Process {
public:
    explicit Process(const Command& command);
    Process(const Process&) = delete;
    Process& operator=(const Process&) = delete;
    ~Process();

    /// Sends a signal.
    void signal(int number) const;
    /// What it has written to stdout so far.
    [[nodiscard]] std::string out() const { return folder_.read("out"); }
    /// What it has written to stderr so far.
    [[nodiscard]] std::string err() const { return folder_.read("err"); }
    /// Waits for its end.
    Outcome wait();

private:
    TemporaryFolder folder_;
    int id_ = -1;
    std::optional<int> status_;
};

/// Runs a program to its end.
Outcome run(const Command& command);

/// Polls until `condition` holds, for half a minute at most, and says whether it did.
[[nodiscard]] bool eventually(const std::function<bool()>& condition);

} // namespace weft::testing
