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

/// Ends the help of every command that has been added with its lines from examples.cpp.
void addExamples(CLI::App& app);

/// Refuses the empty text that an unset shell variable gives, which would stand for the current folder.
[[nodiscard]] CLI::Validator folderName();

/// Accepts a whole number that fits 64 bits. CLI11 alone would take `-1` and `010` for other numbers.
[[nodiscard]] CLI::Validator wholeNumber();

} // namespace weft::tool
