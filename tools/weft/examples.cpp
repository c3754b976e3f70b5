#include "commands.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft::tool {
namespace {

struct Example {
    /// What follows `weft`. It is shown in the help of each command that it starts with.
    std::string_view arguments;
    std::string_view meaning;
    bool isOnFrontPage = false;
};

constexpr std::array kExamples{
    Example{"new pond", "start a game in C++", true},
    Example{"new --python pond", "or in Python, with no compiler", true},
    Example{"run", "play the game that holds this folder", true},
    Example{"run --set Window.Fullscreen=True", "change a setting for one run"},
    Example{"run --headless --steps 600 --state -", "simulate ten seconds and print the result"},
    Example{"run --headless --steps 90 --input tests/swim.input --trace -", "play a script of keys"},
    Example{"run --soak --steps 5000", "play at random, and record a failure"},
    Example{"resolve urn:image", "list every image"},
    Example{"resolve urn:image:duck --json", "show an asset's tags and id"},
    Example{"show urn:emergent-world:Pond", "see what the loader understood"},
    Example{"show assets/models/Duck.flat --json", "the same, for a file and for a program"},
    Example{"check", "find mistakes without running the game", true},
    Example{"check --strict --unused", "fail on warnings, and list what nothing uses"},
    Example{"config", "show every setting, and where it comes from"},
    Example{"config Game.Plugins", "show one"},
    Example{"assets scan", "record ids after adding or renaming assets"},
    Example{"assets watch", "keep doing so until Ctrl-C"},
    Example{"input list", "show each binding"},
    Example{"input bind Controls SAVE CTRL+KEY_S", "add an event, or another control for it"},
    Example{"input unbind Controls QUIT KEY_ESCAPE", "remove one"},
    Example{"input watch Controls", "try a map with real keys and pads"},
    Example{"pack game.zip", "zip the assets"},
    Example{"replay bug.weftrec", "verify each step of what `run --record` wrote"},
    Example{"export dist", "make a folder that players can run", true},
};

/// Appends a footer to a command's help verbatim. Newer versions of CLI11 would reflow one that is set with `footer()`.
class FooterFormatter final : public CLI::Formatter {
public:
    explicit FooterFormatter(std::string footer) : footer_(std::move(footer)) {}

    std::string make_help(const CLI::App* app, std::string name, CLI::AppFormatMode mode) const override {
        const std::string help = CLI::Formatter::make_help(app, std::move(name), mode);
        return mode == CLI::AppFormatMode::Sub ? help : fmt::format("{}\n\n{}\n", trim(help), footer_);
    }

private:
    std::string footer_;
};

} // namespace

void addExamples(CLI::App& command, const std::string& words) {
    std::string footer = "Examples:";
    for (const Example& example : kExamples) {
        if (words.empty() ? example.isOnFrontPage : (std::string(example.arguments) + ' ').starts_with(words)) {
            footer += fmt::format("\n  weft {:<39} # {}", example.arguments, example.meaning);
        }
    }
    if (words.empty()) {
        footer += "\n\n`weft COMMAND --help` has each command's options.";
    }
    command.formatter(std::make_shared<FooterFormatter>(footer));
    for (CLI::App* inner : command.get_subcommands({})) {
        addExamples(*inner, words + inner->get_name() + ' ');
    }
}

} // namespace weft::tool
