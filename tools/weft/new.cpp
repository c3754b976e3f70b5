#include "commands.hpp"
#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/scaffold/new_game.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

struct NewOptions {
    std::string folder;
    bool isPython = false;
};

/// The command that builds a C++ game in `path`. Warns of a path that CMake cannot handle, and picks Ninja for one that
/// Make cannot.
std::string buildLine(const std::string& path) {
    if (path.find_first_of(";:\\\n") != std::string::npos) {
        printDiagnostic({Severity::Warning,
                         {path},
                         "CMake cannot build in a path that holds ; : \\ or a line break",
                         "rename the folder; the game keeps its name"});
    }
    const bool suitsMake = path.find_first_of("\"#") == std::string::npos;
    return fmt::format("  cmake {}-B build && cmake --build build\n", suitsMake ? "" : "-G Ninja ");
}

void makeGame(const Invocation& invocation, const NewOptions& options) {
    const bool isFromHere = invocation.options.folder == "." || platform::isAbsolute(options.folder);
    const std::string folder = isFromHere ? options.folder : invocation.options.folder + '/' + options.folder;
    createGame(folder, options.isPython ? GameLanguage::Python : GameLanguage::Cpp);
    printLine(fmt::format("Made a game. To play it:\n\n  cd {}\n{}  weft run",
                          quoteShell(folder.starts_with('-') ? "./" + folder : folder),
                          options.isPython ? "" : buildLine(realPath(folder))));
}

} // namespace

void addNew(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("new", "Start a game: a small, playable one to change");
    const auto options = std::make_shared<NewOptions>();
    command->add_option("DIR", options->folder, "The folder to make, which names the game")
        ->required()
        ->check(folderName());
    command->add_flag("--python", options->isPython, "Write its code in Python, which needs no compiler");
    command->callback([&invocation, options] { makeGame(invocation, *options); });
}

} // namespace weft::tool
