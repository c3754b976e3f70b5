// What `run` and `replay` share on the command line.
#pragma once

#include "commands.hpp"

#include <weft/host/host.hpp>

namespace weft::tool {

/// The game's view as a PNG file, with a marker chunk by which `--screenshot` knows that it may replace the file.
[[nodiscard]] std::string screenshotOf(const Host& host);

/// Adds an option that is short for `--set key=VALUE`.
CLI::Option* addSetting(CLI::App& command, Invocation& invocation, const std::string& flag, const std::string& key,
                        const std::string& help);
/// Adds `--threads` and `--simd`.
void addProcessorOptions(CLI::App& command, Invocation& invocation);

/// Refuses, as wrong usage, an empty name for any of these options, and an output that would replace an input or
/// another output. Only `--state` may follow `--trace` in one file. Throws an Error for an output that would replace a
/// file that is read-only, or not of the kind that its option writes.
void checkFileOptions(const CLI::App& command, const Invocation& invocation, const std::vector<std::string>& inputs,
                      const std::vector<std::string>& outputs);

} // namespace weft::tool
