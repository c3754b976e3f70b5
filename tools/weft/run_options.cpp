#include "run_options.hpp"

#include <weft/steering/compute.hpp>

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

} // namespace weft::tool
