// Each command adds itself to the command line, with a callback that does its work.
#pragma once

#include "invocation.hpp"

#include <CLI/CLI.hpp>

namespace weft::tool {

void addNew(CLI::App& app, Invocation& invocation);
void addRun(CLI::App& app, Invocation& invocation);
void addReplay(CLI::App& app, Invocation& invocation);
void addResolve(CLI::App& app, Invocation& invocation);
void addShow(CLI::App& app, Invocation& invocation);
void addCheck(CLI::App& app, Invocation& invocation);
void addConfig(CLI::App& app, Invocation& invocation);
void addAssets(CLI::App& app, Invocation& invocation);
void addInput(CLI::App& app, Invocation& invocation);
void addPack(CLI::App& app, Invocation& invocation);
void addExport(CLI::App& app, Invocation& invocation);

/// Appends examples to the help of a command and of each subcommand. `words` is the command's path, such as `input `.
void addExamples(CLI::App& command, const std::string& words = {});

/// A validator that refuses an empty folder name. An unset shell variable gives one, and it would mean the current
/// folder.
[[nodiscard]] CLI::Validator folderName();

/// A validator for a decimal number that fits 64 bits. CLI11 alone would wrap `-1` round, and read `010` as octal.
[[nodiscard]] CLI::Validator wholeNumber();

} // namespace weft::tool
