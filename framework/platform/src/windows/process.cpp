#include <weft/platform/files.hpp>
#include <weft/platform/paths.hpp>
#include <weft/platform/process.hpp>

#include <boost/nowide/args.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <io.h>
#include <windows.h>

// It needs windows.h first.
#include <psapi.h>

#include <memory>

namespace weft::platform {
namespace {

/// Tells the child of a ProcessPair what it is, and names the shared memory.
constexpr const char* kPairVariable = "WEFT_PROCESS_PAIR";

void requireSuccess(bool hasSucceeded) {
    if (!hasSucceeded) {
        throw std::system_error(static_cast<int>(::GetLastError()), std::system_category());
    }
}

/// Starts this program again, in a job that ends with this process.
HANDLE startAgain() {
    HANDLE job = ::CreateJobObjectW(nullptr, nullptr);
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    requireSuccess(::SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits) != 0);
    std::wstring command = ::GetCommandLineW();
    STARTUPINFOW startup{.cb = sizeof startup};
    PROCESS_INFORMATION child{};
    requireSuccess(::CreateProcessW(nullptr, command.data(), nullptr, nullptr, TRUE, CREATE_SUSPENDED, nullptr, nullptr,
                                    &startup, &child) != 0);
    ::AssignProcessToJobObject(job, child.hProcess);
    ::ResumeThread(child.hThread);
    ::CloseHandle(child.hThread);
    return child.hProcess;
}

} // namespace

std::vector<std::string> prepareProgram(int argc, char** argv) {
    ::SetConsoleOutputCP(CP_UTF8);
    ::_setmode(kStdout, _O_BINARY);
    const boost::nowide::args inUtf8(argc, argv);
    return {argv, argv + argc};
}

void runSilenced(const std::function<void()>& work) {
    const auto restore = [](const int* kept) {
        ::_dup2(*kept, kStderr);
        ::_close(*kept);
    };
    const int kept = ::_dup(kStderr);
    const std::unique_ptr<const int, decltype(restore)> restoring(&kept);
    const int nowhere = ::_open(kNullDevice, _O_WRONLY);
    ::_dup2(nowhere, kStderr);
    ::_close(nowhere);
    work();
}

MemoryUse MemoryUse::now() {
    PROCESS_MEMORY_COUNTERS counters{};
    ::GetProcessMemoryInfo(::GetCurrentProcess(), &counters, sizeof counters);
    return {0, counters.PagefileUsage};
}

ProcessPair::ProcessPair(std::size_t sharedBytes) : sharedBytes_(sharedBytes) {
    const std::string inherited = environmentVariable(kPairVariable);
    const std::string name = inherited.empty() ? randomName("weft-pair-%%%%%%%%%%%%%%%%") : inherited;
    // The name lasts as long as this handle, so that is left open.
    HANDLE memory = ::CreateFileMappingA(INVALID_HANDLE_VALUE, nullptr, PAGE_READWRITE, 0,
                                         static_cast<DWORD>(sharedBytes_), name.c_str());
    shared_ = ::MapViewOfFile(memory, FILE_MAP_WRITE, 0, 0, sharedBytes_);
    requireSuccess(shared_ != nullptr);
    if (inherited.empty()) {
        ::SetEnvironmentVariableA(kPairVariable, name.c_str());
        child_ = reinterpret_cast<std::intptr_t>(startAgain());
    }
    ::SetEnvironmentVariableA(kPairVariable, nullptr);
}

ProcessPair::~ProcessPair() {
    ::UnmapViewOfFile(shared_);
}

std::optional<ProcessPair::Exit> ProcessPair::poll() const {
    static constexpr DWORD kFirstException = 0xC0000000;
    auto* child = reinterpret_cast<HANDLE>(child_);
    DWORD status = 0;
    if (::WaitForSingleObject(child, 0) == WAIT_TIMEOUT || ::GetExitCodeProcess(child, &status) == 0) {
        return std::nullopt;
    }
    return status >= kFirstException ? Exit{1, fmt::format("exception {:#X}", status)} : Exit{static_cast<int>(status)};
}

// The console has given its Ctrl-C to the child too.
void ProcessPair::interruptChild() const {}

void ProcessPair::killChild() const {
    ::TerminateProcess(reinterpret_cast<HANDLE>(child_), 1);
}

} // namespace weft::platform
