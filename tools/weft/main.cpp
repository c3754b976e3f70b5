#include "commands.hpp"
#include "output.hpp"

#include <weft/core/names.hpp>
#include <weft/core/version.hpp>
#include <weft/platform/process.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/value_text.hpp>

#include <sstream>

namespace weft::tool {
namespace {

constexpr int kWrongUsage = 2;

std::string checkAssignment(const std::string& text) {
    try {
        Config("").addOverride(text);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
}

/// Lets each subcommand pass the options that it does not know to its parent, so that `--set` may follow a command.
void enableFallthrough(CLI::App& app) {
    for (CLI::App* command : app.get_subcommands({})) {
        command->fallthrough();
        enableFallthrough(*command);
    }
}

/// The message for a usage error. For a misspelt command, CLI11 would only say that a command is required.
std::string usageMessage(CLI::App& app, const CLI::ParseError& error) {
    const std::vector<std::string> unknown = app.remaining(true);
    if (!app.get_subcommands().empty() || unknown.empty() || unknown.front().starts_with('-')) {
        return std::string(error.what()) + "; see weft --help";
    }
    const std::vector<std::string> names = detail::collectNames(app.get_subcommands({}), &CLI::App::get_name);
    return "there is no command " + unknown.front() + "; " + suggest(unknown.front(), names);
}

int execute(const std::vector<std::string>& arguments) {
    Invocation invocation;
    CLI::App app("Runs and inspects Weft games.", "weft");
    app.set_version_flag("--version", WEFT_VERSION);
    app.add_option("-C", invocation.options.folder, "Look for the game at or above this folder")->type_name("DIR");
    app.add_option("--set", invocation.options.settings, "Override a setting; any command takes it")
        ->type_name("Section.Key=VALUE")
        ->allow_extra_args(false)
        ->check(checkAssignment);
    app.require_subcommand(1);
    addNew(app, invocation);
    addRun(app, invocation);
    addReplay(app, invocation);
    addResolve(app, invocation);
    addShow(app, invocation);
    addCheck(app, invocation);
    addConfig(app, invocation);
    addAssets(app, invocation);
    addInput(app, invocation);
    addPack(app, invocation);
    addExport(app, invocation);
    addExamples(app);
    enableFallthrough(app);
    try {
        // CLI11 takes the arguments in reverse order, and without the program's name.
        app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
    } catch (const CLI::ParseError& error) {
        if (error.get_exit_code() == 0) {
            std::ostringstream help;
            app.exit(error, help);
            Output("-").write(help.str());
            return 0;
        }
        printDiagnostic({.message = usageMessage(app, error)});
        return kWrongUsage;
    } catch (...) {
        // Caught here, while the game is still open, since a plugin's exception needs that plugin's code.
        printDiagnostic(currentError("").diagnostic());
        return 1;
    }
    return invocation.status();
}

} // namespace

CLI::Validator folderName() {
    return {[](const std::string& text) { return text.empty() ? "the folder needs a name" : ""; }, ""};
}

CLI::Validator wholeNumber() {
    return {[](std::string& text) {
                const auto number = parse<std::uint64_t>(text);
                if (!number) {
                    return wrongValueMessage("it", "a whole number, 0 or more", text);
                }
                text = std::to_string(*number);
                return std::string();
            },
            ""};
}

} // namespace weft::tool

int main(int argc, char** argv) {
    try {
        return weft::tool::execute(weft::platform::prepareProgram(argc, argv));
    } catch (...) {
        weft::printDiagnostic(weft::currentError("").diagnostic());
        return 1;
    }
}
