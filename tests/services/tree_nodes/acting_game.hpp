#pragma once

#include "tree_game.hpp"

#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/motion/motion.hpp>
#include <weft/tree_nodes/tree_nodes.hpp>

namespace weft::testing {

/// A game with the nodes that act on a world. Its model `Actor` is a Pet that is also a sprite, a chaser and a body.
class ActingGame : public ::testing::Test, public TreeGame {
protected:
    ActingGame() : TreeGame({registerGraphics, registerMotion, registerCollision, registerTreeNodes}) {
        folder.write("Actor.flat", R"(<model name="Actor"><mixin name="Pet"/><mixin name="Sprite"/>
            <mixin name="Chaser"/><mixin name="Collider"/><property name="ColliderSize" value="2, 2"/></model>)");
    }

    /// A file whose tree runs `nodes`, and keeps their result in `Mood`.
    static std::string resultTree(std::string_view nodes) {
        return treeFile(fmt::format("<Sequence><SetProperty property='Mood' value='running'/><IfThenElse>{}"
                                    "<SetProperty property='Mood' value='success'/>"
                                    "<SetProperty property='Mood' value='failure'/></IfThenElse></Sequence>",
                                    nodes));
    }

    /// Starts Rex on such a tree.
    void act(std::string_view nodes, const std::vector<NamedValue>& values = {}, std::string_view model = "Actor") {
        begin(resultTree(nodes), model, values);
    }

    /// The result after some more steps.
    std::string after(int steps) {
        step(steps);
        return get<std::string>("Mood");
    }

    /// Adds an Actor with no tree.
    Entity place(const std::string& name, Vec2 at) {
        return world().spawn("Actor", {{"Tree", AssetId()}, {"Position", at}}, {.name = name});
    }

    void expectAt(Vec2 point) const {
        EXPECT_NEAR(world().placement(rex).position.x, point.x, 1e-3);
        EXPECT_NEAR(world().placement(rex).position.y, point.y, 1e-3);
    }
};

} // namespace weft::testing
