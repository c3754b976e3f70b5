#pragma once

#include <weft/core/names.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft::testing {

/// A file with one tree, which starts on line 2, and whatever else is to stand beside it.
inline std::string treeFile(std::string_view nodes, std::string_view others = "") {
    return fmt::format(
        "<root BTCPP_format='4' main_tree_to_execute='Main'><BehaviorTree ID='Main'>\n{}</BehaviorTree>\n"
        "{}</root>",
        nodes, others);
}

/// A game of ten steps a second, with no trace. Its model `Pet` runs `main.btree`.
class TreeGame : public TestGame {
public:
    /// The trees plugin comes after these.
    explicit TreeGame(std::vector<Entry> entries) : TestGame(std::move(entries)) {
        isTraced = false;
        plugins.emplace_back(registerTrees);
        model("Pet", R"(<mixin name="Thinker"/><mixin name="Placeable"/><property name="Tree" value="urn:main"/>
            <property name="Count" type="SInt32" value="0"/><property name="Halts" type="SInt32" value="0"/>
            <property name="Mood" type="String" value="calm"/><property name="Friend" type="EntityRef"/>)");
    }

    /// Starts the game with one entity, Rex.
    void begin(std::string_view file, std::string_view kind = "Pet", const std::vector<NamedValue>& values = {}) {
        folder.write("main.btree", file);
        rex = start({"Game.StepRate=10", "Game.Seed=" + seed}).spawn(kind, values, {.name = "Rex"});
    }

    /// Saves a file, which the next step reloads.
    void edit(const std::string& name, std::string_view text) const {
        folder.write(name, text);
        service<Assets>().refreshAtNextStep();
    }

    [[nodiscard]] World& world() const { return service<World>(); }
    [[nodiscard]] Thinkers& thinkers() const { return service<Thinkers>(); }
    template <class T>
    [[nodiscard]] T get(std::string_view property) const {
        return std::get<T>(world().get(rex, property));
    }

    std::string seed = "1";
    Entity rex;
};

} // namespace weft::testing
