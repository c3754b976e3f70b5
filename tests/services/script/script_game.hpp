#pragma once

#include <weft/standard/headless_game.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::AllOf;
using ::testing::HasSubstr;
using ::testing::Not;

/// `text` without its first line end, and with the indentation of its first line replaced.
inline std::string reindented(std::string_view text, const std::string& indentation = {}) {
    text.remove_prefix(text.starts_with('\n') ? 1 : 0);
    const std::size_t depth = text.find_first_not_of(' ');
    std::string result;
    while (!text.empty()) {
        const std::string_view line = takeLine(text);
        result += indentation + std::string(line.substr(std::min(depth, line.size()))) + '\n';
    }
    return result;
}

inline std::size_t countOf(std::string_view piece, std::string_view text) {
    std::size_t count = 0;
    for (std::size_t at = text.find(piece); at != std::string_view::npos; at = text.find(piece, at + 1)) {
        ++count;
    }
    return count;
}

/// A game in a temporary folder. Its scripts can `from notes import note`, and `notes()` gives what they noted.
class ScriptGame {
public:
    ScriptGame() {
        folder.write("Config.ini", "[Game]\nInitialWorld = urn:emergent-world:Main\n");
        level("Main", "");
        model("Thing", "<mixin name='Placeable'/><property name='Count' type='SInt32' value='0'/>");
        script("notes", R"(
            import weft
            def note(*words):
                weft.store.write("notes", (weft.store.read_text("notes") or "") + " ".join(map(str, words)) + ";")
            def raises(kind, text, function, *arguments, **keywords):
                try:
                    function(*arguments, **keywords)
                except kind as error:
                    assert text in str(error), str(error)
                else:
                    raise AssertionError("nothing was raised"))");
    }

    void script(const std::string& name, std::string_view text) const { folder.write(name + ".py", reindented(text)); }
    void model(const std::string& name, const std::string& body) const {
        folder.write(name + ".flat", "<model name='" + name + "'>\n" + body + "</model>");
    }
    void level(const std::string& name, const std::string& body) const {
        folder.write(name + ".xblock", "<game><entitySet>\n" + body + "</entitySet></game>");
    }
    /// Writes a script with one class, whose body starts on line 4, and a Thing of that name which has it.
    void behavior(const std::string& name, std::string_view body) const {
        folder.write(name + ".py", "import weft\nfrom notes import note, raises\nclass " + name + "(weft.Behavior):\n" +
                                       reindented(body, "    "));
        model(name, "<mixin name='Thing'/><behavior name='" + name + "'/>");
    }
    /// Fills the first world with an entity of each model, called as its model is.
    void place(const std::vector<std::string>& models) const {
        std::string body;
        for (const std::string& name : models) {
            body += "<entity modelName='" + name + "' name='" + name + "'/>\n";
        }
        level("Main", body);
    }

    HeadlessGame& start(std::vector<std::string> settings = {}, const HeadlessGame::Entry& entry = {}) {
        return game.emplace(GameOptions{.folder = folder.path(), .settings = std::move(settings), .sink = {}}, entry);
    }
    /// Runs Python, which may yield, as the `on_create` of an entity `me`. Gives `done` if it came to its end, or else
    /// what went wrong.
    [[nodiscard]] std::string run(std::string_view code, const std::string& input = {},
                                  std::vector<std::string> settings = {}) {
        behavior("Probe", "def on_create(self):\n    me = self.entity\n" + reindented(code, "    ") +
                              "    note('done')\n    weft.quit()\n");
        place({"Probe"});
        start(std::move(settings)).play(input);
        game->step(400);
        return faults() + (notes().ends_with("done;") ? "done" : "it did not end");
    }
    /// Runs a step in which changed files are loaded again.
    void reload() {
        game->service<Assets>().refreshAtNextStep();
        game->step();
    }
    [[nodiscard]] Outcome weft(std::vector<std::string> arguments) const {
        return runWeft(folder.path(), std::move(arguments));
    }

    [[nodiscard]] std::string notes() { return game->host().context().store().read("notes").value_or(""); }
    /// The notes since the last call.
    [[nodiscard]] std::string takeNotes() {
        std::string taken = notes();
        game->host().context().store().remove("notes");
        return taken;
    }
    [[nodiscard]] std::string faults() const { return game->faults(); }

    TemporaryFolder folder;
    std::optional<HeadlessGame> game;
};

inline const std::string kJumpMap = R"(<ActionMap Name="Keys">
    <Event EventName="JUMP"><Action Semantic="KEY_SPACE" Flags="3"/></Event></ActionMap>)";

} // namespace weft::testing
