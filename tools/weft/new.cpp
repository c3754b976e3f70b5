#include "commands.hpp"
#include "output.hpp"

#include <weft/core/files.hpp>
#include <weft/scaffold/new_game.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tool {
namespace {

struct NewOptions {
    std::string folder;
    bool isPython = false;
};

/// `path` as one word that can be pasted into a shell.
std::string shellWord(const std::string& path) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 || letter >= 0x80 ||
               std::string_view("/._-+").find(char(letter)) != std::string_view::npos;
    };
    std::string word = path.starts_with('-') ? "./" : "";
    if (std::ranges::all_of(path, isPlain)) {
        return word + path;
    }
    for (const char letter : path) {
        word += letter == '\'' ? std::string(R"('\'')") : std::string(1, letter);
    }
    return '\'' + word + '\'';
}

void makeGame(const Invocation& invocation, const NewOptions& options) {
    const bool isFromHere = invocation.options.folder == "." || options.folder.starts_with('/');
    const std::string folder = isFromHere ? options.folder : invocation.options.folder + '/' + options.folder;
    createGame(folder, options.isPython ? GameLanguage::Python : GameLanguage::Cpp);
    printLine(fmt::format("Made a game. To play it:\n\n  cd {}\n{}  weft run", shellWord(folder),
                          options.isPython ? "" : "  cmake -B build && cmake --build build\n"));
}

} // namespace

void addNew(CLI::App& app, Invocation& invocation) {
    CLI::App* command = app.add_subcommand("new", "Start a game: a small, playable one to change");
    const auto options = std::make_shared<NewOptions>();
    command->add_option("DIR", options->folder, "The folder to make, which names the game")
        ->required()
        ->check([](const std::string& folder) { return folder.empty() ? "the folder needs a name" : ""; });
    command->callback([&invocation, options] { makeGame(invocation, *options); });
}

} // namespace weft::tool
