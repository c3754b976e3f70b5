#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/input/input.hpp>
#include <weft/motion/motion.hpp>
#include <weft/standard/standard.hpp>
#include <weft/tree_nodes/tree_nodes.hpp>

namespace weft {

void addStandardPlugins(Game& game) {
    game.addPlugin("weft.assets", registerAssets);
    game.addPlugin("weft.input", registerInput);
    game.addPlugin("weft.world", registerWorld);
    game.addPlugin("weft.graphics", registerGraphics);
    game.addPlugin("weft.motion", registerMotion);
    game.addPlugin("weft.collision", registerCollision);
    game.addPlugin("weft.crowd", registerCrowd);
    game.addPlugin("weft.trees", registerTrees);
    game.addPlugin("weft.tree_nodes", registerTreeNodes);
}

} // namespace weft
