#include <weft/core/diagnostics.hpp>
#include <weft/testing/process.hpp>

#include <fcntl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <csignal>
#include <thread>

namespace weft::testing {
namespace {

std::vector<std::string> environmentWith(const std::vector<std::string>& changes) {
    std::vector<std::string> variables;
    for (char** each = environ; *each != nullptr; ++each) {
        variables.emplace_back(*each);
    }
    for (const std::string& change : changes) {
        const std::string prefix = change.substr(0, change.find('=')) + '=';
        std::erase_if(variables, [&prefix](const std::string& each) { return each.starts_with(prefix); });
        if (change.starts_with(prefix)) {
            variables.push_back(change);
        }
    }
    return variables;
}

std::vector<char*> pointersTo(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    for (std::size_t index = 0; index < words.size(); ++index) {
        pointers[index] = words[index].data();
    }
    return pointers;
}

} // namespace

Process::Process(const Command& command) {
    std::vector<std::string> arguments = command.arguments;
    std::vector<std::string> variables = environmentWith(command.environment);
    const std::vector<char*> argumentPointers = pointersTo(arguments);
    const std::vector<char*> variablePointers = pointersTo(variables);
    const int in = open("/dev/null", O_RDONLY | O_CLOEXEC);
    const int out = open(folder_.path("out").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    const int err = open(folder_.path("err").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600);
    id_ = fork();
    if (id_ == 0) {
        // A test that is killed for its time limit leaves nothing running.
        prctl(PR_SET_PDEATHSIG, SIGTERM);
        dup2(in, STDIN_FILENO);
        dup2(out, STDOUT_FILENO);
        dup2(err, STDERR_FILENO);
        if (command.folder.empty() || chdir(command.folder.c_str()) == 0) {
            execvpe(argumentPointers.front(), argumentPointers.data(), variablePointers.data());
        }
        _exit(127);
    }
    close(in);
    close(out);
    close(err);
    if (id_ < 0) {
        throw Error("cannot start " + arguments.front());
    }
}

Process::~Process() {
    if (!status_) {
        signal(SIGTERM);
        waitpid(id_, nullptr, 0);
    }
}

void Process::signal(int number) const {
    if (!status_) {
        kill(id_, number);
    }
}

Outcome Process::wait() {
    if (!status_) {
        int status = 0;
        waitpid(id_, &status, 0);
        status_ = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
    }
    return {*status_, out(), err()};
}

Outcome run(const Command& command) {
    return Process(command).wait();
}

bool eventually(const std::function<bool()>& condition) {
    const auto deadline = std::chrono::steady_clock::now() + std::chrono::seconds(30);
    while (!condition()) {
        if (std::chrono::steady_clock::now() > deadline) {
            return false;
        }
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return true;
}

} // namespace weft::testing
