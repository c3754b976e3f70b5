// What `run` and `replay` share on the command line.
#pragma once

#include "commands.hpp"

namespace weft::tool {

/// Adds an option that is short for `--set key=VALUE`.
CLI::Option* addSetting(CLI::App& command, Invocation& invocation, const std::string& flag, const std::string& key,
                        const std::string& help);
/// Adds `--threads` and `--simd`.
void addProcessorOptions(CLI::App& command, Invocation& invocation);

} // namespace weft::tool
