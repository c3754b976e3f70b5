#include <weft/core/diagnostics.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/soak/supervisor.hpp>

#include <fmt/core.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <memory>
#include <system_error>
#include <thread>
#include <utility>

namespace weft {
namespace {

constexpr std::uint64_t kLooksASecond = 20;

[[noreturn]] void failToSupervise() {
    throw Error("the soak has no process to run in: " + std::generic_category().message(errno));
}

/// The cursor goes back to the start of the line, where a message of the child's will cover it.
void showOnTerminal(const std::string& text) {
    if (isatty(STDERR_FILENO) != 0) {
        // Not fmt::print, which throws if the terminal has just gone.
        static_cast<void>(std::fputs(fmt::format("\x1b[K{}\r", text).c_str(), stderr));
    }
}

} // namespace

struct Supervisor::Shared {
    std::atomic<std::uint64_t> steps = 0;
    std::atomic<std::uint32_t> timeout = 0;
    std::atomic<bool> hasStarted = false;
    std::atomic<bool> hasEnded = false;
};

Supervisor::Supervisor() {
    void* page = mmap(nullptr, sizeof(Shared), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) {
        failToSupervise();
    }
    shared_ = std::construct_at(static_cast<Shared*>(page));
    // A program that was started with this signal ignored could not wait for a child.
    static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
    static_cast<void>(std::fflush(nullptr));
    const pid_t parent = getpid();
    child_ = fork();
    if (child_ < 0) {
        munmap(page, sizeof(Shared));
        failToSupervise();
    }
    if (child_ == 0 && (prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || getppid() != parent)) {
        _exit(1);
    }
}

Supervisor::~Supervisor() {
    shared_->hasEnded = true;
    munmap(shared_, sizeof(Shared));
}

void Supervisor::setTimeout(std::uint32_t seconds) {
    shared_->timeout = seconds;
}

void Supervisor::reach(std::uint64_t steps) {
    shared_->steps = steps;
    shared_->hasStarted = true;
}

std::string Supervisor::moment() const {
    if (shared_->hasEnded) {
        return "as it was closed";
    }
    return shared_->hasStarted ? fmt::format("at step {}", shared_->steps.load()) : "as it started";
}

Supervisor::Ending Supervisor::wait() {
    int status = 0;
    bool isTold = false;
    bool isHung = false;
    std::uint64_t steps = 0;
    // Looks are counted, and not seconds, so that the time for which both processes were suspended does not count.
    std::uint64_t idleLooks = 0;
    for (std::uint64_t looks = 1; waitpid(child_, &status, WNOHANG) == 0; ++looks) {
        std::this_thread::sleep_for(std::chrono::milliseconds(1000 / kLooksASecond));
        if (interrupted() && !std::exchange(isTold, true)) {
            kill(child_, SIGTERM);
        }
        const std::uint64_t now = shared_->steps + (shared_->hasStarted ? 1 : 0);
        idleLooks = std::exchange(steps, now) == now ? idleLooks + 1 : 0;
        if (shared_->timeout != 0 && idleLooks > shared_->timeout * kLooksASecond && !std::exchange(isHung, true)) {
            kill(child_, SIGKILL);
        }
        if (looks % kLooksASecond == 0) {
            showOnTerminal(fmt::format("step {}", shared_->steps.load()));
        }
    }
    showOnTerminal("");
    Ending ending{1, shared_->hasStarted};
    if (isHung) {
        ending.failure = fmt::format("the game hung {}: it did not go on for {} s", moment(), shared_->timeout.load());
    } else if (WIFSIGNALED(status)) {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): the parent has one thread.
        ending.failure = fmt::format("the game crashed {}: {}", moment(), strsignal(WTERMSIG(status)));
    } else if (!shared_->hasEnded) {
        ending.failure = fmt::format("the game left the program {}, with status {}", moment(), WEXITSTATUS(status));
    } else {
        ending.status = WEXITSTATUS(status);
    }
    return ending;
}

} // namespace weft
