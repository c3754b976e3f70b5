#include <weft/core/diagnostics.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/platform/files.hpp>
#include <weft/soak/supervisor.hpp>

#include <fmt/core.h>

#include <atomic>
#include <thread>
#include <tuple>
#include <utility>

namespace weft {
namespace {

constexpr std::uint64_t kPollsPerSecond = 20;

/// Shows a status line if stderr is a terminal. The cursor goes back to its start, so that a message from the child
/// overwrites it.
void showOnTerminal(const std::string& text) {
    if (platform::isTerminal(platform::kStderr)) {
        std::ignore = platform::writeToStream(platform::kStderr, "\x1b[K" + text + '\r');
    }
}

} // namespace

struct Supervisor::Shared {
    std::atomic<std::uint64_t> steps = 0;
    std::atomic<std::uint32_t> timeout = 0;
    std::atomic<bool> hasStarted = false;
    std::atomic<bool> hasEnded = false;
};

// The zeros of the shared memory are its first values. Constructing them would race with the other process.
Supervisor::Supervisor() try : processes_(sizeof(Shared)), shared_(static_cast<Shared*>(processes_.shared())) {
} catch (const std::system_error& error) {
    throw Error("the soak has no process to run in: " + error.code().message());
}

Supervisor::~Supervisor() {
    shared_->hasEnded = true;
}

void Supervisor::setTimeout(std::uint32_t seconds) {
    shared_->timeout = seconds;
}

void Supervisor::reach(std::uint64_t steps) {
    shared_->steps = steps;
    shared_->hasStarted = true;
}

std::string Supervisor::whenText() const {
    if (shared_->hasEnded) {
        return "as it was closed";
    }
    return shared_->hasStarted ? fmt::format("at step {}", shared_->steps.load()) : "as it started";
}

Supervisor::Ending Supervisor::wait() {
    std::optional<platform::ProcessPair::Exit> exit;
    bool isInterrupted = false;
    bool isHung = false;
    std::uint64_t steps = 0;
    // Polls are counted, and not seconds, so that the time for which both processes were suspended does not count.
    std::uint64_t idlePolls = 0;
    for (std::uint64_t polls = 1; !(exit = processes_.poll()); ++polls) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kPollsPerSecond));
        if (interrupted() && !std::exchange(isInterrupted, true)) {
            processes_.interruptChild();
        }
        const std::uint64_t now = shared_->steps + (shared_->hasStarted ? 1 : 0);
        idlePolls = std::exchange(steps, now) == now ? idlePolls + 1 : 0;
        if (shared_->timeout != 0 && idlePolls > shared_->timeout * kPollsPerSecond && !std::exchange(isHung, true)) {
            processes_.killChild();
        }
        if (polls % kPollsPerSecond == 0) {
            showOnTerminal(fmt::format("step {}", shared_->steps.load()));
        }
    }
    showOnTerminal("");
    Ending ending{1, shared_->hasStarted};
    if (isHung) {
        ending.failure =
            fmt::format("the game hung {}: it did not go on for {} s", whenText(), shared_->timeout.load());
    } else if (!exit->crash.empty()) {
        ending.failure = fmt::format("the game crashed {}: {}", whenText(), exit->crash);
    } else if (!shared_->hasEnded) {
        ending.failure = fmt::format("the game left the program {}, with status {}", whenText(), exit->status);
    } else {
        ending.status = exit->status;
    }
    return ending;
}

} // namespace weft
