#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>
#include <weft/platform/process.hpp>

#include <fcntl.h>
#include <malloc.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstring>
#include <sstream>

// A sanitizer's runtime has it, and no other.
extern "C" [[gnu::weak]] std::size_t __sanitizer_get_current_allocated_bytes(); // NOLINT(*-identifier*)

namespace weft::platform {

std::vector<std::string> prepareProgram(int argc, char** argv) {
    for (const int signal : {SIGPIPE, SIGXFSZ}) {
        // A handler, since a program that the game starts would inherit SIG_IGN.
        static_cast<void>(std::signal(signal, [](int /*signal*/) {}));
    }
    for (const int stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO}) {
        if (::fcntl(stream, F_GETFD) < 0) {
            static_cast<void>(::open(kNullDevice, O_RDONLY));
        }
    }
    return {argv, argv + argc};
}

void runSilenced(const std::function<void()>& work) {
    struct Redirection {
        int kept = ::fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
        int nowhere = ::open(kNullDevice, O_WRONLY | O_CLOEXEC);
        bool isActive = kept >= 0 && ::dup2(nowhere, STDERR_FILENO) >= 0;
        ~Redirection() {
            if (isActive) {
                ::dup2(kept, STDERR_FILENO);
            }
            ::close(kept);
            ::close(nowhere);
        }
    };
    const Redirection silence;
    work();
}

MemoryUse MemoryUse::now() {
    // A sanitizer has a heap of its own, and keeps what was freed resident.
    if (__sanitizer_get_current_allocated_bytes != nullptr) {
        return {__sanitizer_get_current_allocated_bytes(), 0};
    }
    // Otherwise pages that were freed would stay resident, and pass for growth.
    malloc_trim(0);
    const struct mallinfo2 heap = mallinfo2();
    std::array<char, 256> line{};
    std::istringstream pages(std::string(File("/proc/self/statm", File::Mode::Read).read(line)));
    std::uint64_t mapped = 0;
    std::uint64_t resident = 0;
    std::uint64_t fromFiles = 0;
    pages >> mapped >> resident >> fromFiles;
    return {heap.uordblks + heap.hblkhd, (resident - fromFiles) * static_cast<std::uint64_t>(::sysconf(_SC_PAGESIZE))};
}

ProcessPair::ProcessPair(std::size_t sharedBytes)
    : shared_(::mmap(nullptr, sharedBytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0)),
      sharedBytes_(sharedBytes) {
    // A program that was started with this signal ignored could not wait for a child.
    static_cast<void>(std::signal(SIGCHLD, SIG_DFL));
    static_cast<void>(std::fflush(nullptr));
    const pid_t parent = ::getpid();
    child_ = shared_ == MAP_FAILED ? -1 : ::fork();
    if (child_ < 0) {
        const int cause = errno;
        ::munmap(shared_, sharedBytes_);
        throw std::system_error(cause, std::system_category());
    }
    if (isChild() && (::prctl(PR_SET_PDEATHSIG, SIGKILL) != 0 || ::getppid() != parent)) {
        ::_exit(1);
    }
}

ProcessPair::~ProcessPair() {
    ::munmap(shared_, sharedBytes_);
}

std::optional<ProcessPair::Exit> ProcessPair::poll() const {
    int status = 0;
    if (const pid_t ended = ::waitpid(static_cast<pid_t>(child_), &status, WNOHANG); ended <= 0) {
        return ended == 0 ? std::nullopt : std::optional(Exit{1, std::system_category().message(errno)});
    }
    // NOLINTNEXTLINE(concurrency-mt-unsafe): the parent has one thread
    return WIFSIGNALED(status) ? Exit{1, ::strsignal(WTERMSIG(status))} : Exit{WEXITSTATUS(status)};
}

void ProcessPair::interruptChild() const {
    ::kill(static_cast<pid_t>(child_), SIGTERM);
}

void ProcessPair::killChild() const {
    ::kill(static_cast<pid_t>(child_), SIGKILL);
}

} // namespace weft::platform
