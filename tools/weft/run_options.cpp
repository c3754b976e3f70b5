#include "run_options.hpp"

#include "output.hpp"
#include "output_kinds.hpp"

#include <weft/core/files.hpp>
#include <weft/steering/compute.hpp>

#include <map>

namespace weft::tool {

CLI::Option* addSetting(CLI::App& command, Invocation& invocation, const std::string& flag, const std::string& key,
                        const std::string& help) {
    const auto set = [&invocation, key](const std::string& value) {
        invocation.options.settings.push_back(key + '=' + value);
    };
    return command.add_option_function<std::string>(flag, set, help);
}

void addProcessorOptions(CLI::App& command, Invocation& invocation) {
    addSetting(command, invocation, "--threads", "Game.Threads", "Use at most so many threads; 0 is one a core")
        ->type_name("N")
        ->transform(wholeNumber());
    addSetting(command, invocation, "--simd", "Game.Simd", "Steer crowds with this instruction set")
        ->type_name("TARGET")
        ->check(CLI::IsMember(simdNames(), CLI::ignore_case));
}

void checkFileOptions(const CLI::App& command, const Invocation& invocation, const std::vector<std::string>& inputs,
                      const std::vector<std::string>& outputs) {
    const auto pathGiven = [&command](const std::string& name) {
        const CLI::Option* option = command.get_option(name);
        if (option->count() > 0 && option->results().back().empty()) {
            throw CLI::ValidationError(name, "the name is empty");
        }
        return option->count() > 0 ? option->results().back() : "";
    };
    std::map<std::string, std::string> users;
    for (const std::string& name : inputs) {
        if (const std::string path = pathGiven(name); !path.empty()) {
            users.emplace(realPath(invocation.inputPath(path)), name);
        }
    }
    for (const std::string& name : outputs) {
        const std::string path = pathGiven(name);
        if (path.empty() || isStdout(path) || isStream(path) || (name == "--state" && path == pathGiven("--trace"))) {
            continue;
        }
        if (const auto [user, isFirst] = users.emplace(realPath(path), name); !isFirst) {
            throw CLI::ValidationError(name, path + " is also named by " + user->second + ", and would be replaced");
        }
    }
    const bool isShared = pathGiven("--state") == pathGiven("--trace");
    for (const std::string& name : outputs) {
        const std::string path = pathGiven(name);
        if (name == "--record" && isStdout(path)) {
            // A recording takes the place of a file that stdout leads to, where the others add to it.
            requireReplaceable(platform::kStandardOutput, kindWrittenBy(name));
        } else if (!path.empty() && !isStdout(path) && !isFolder(path)) {
            const bool holdsBoth = isShared && (name == "--state" || name == "--trace");
            requireReplaceable(path, holdsBoth ? traceWithState() : kindWrittenBy(name));
        }
    }
}

} // namespace weft::tool
