#include <weft/host/host.hpp>
#include <weft/standard/standard.hpp>

int main() try {
    weft::Game game({.folder = ".", .usesDefaultPlayerFolder = true});
    weft::addStandardPlugins(game);
    game.loadPlugins();
    weft::loadWindowPlugins(game);
    weft::Host host(game, {.isHeadless = false});
    host.start();
    return host.run();
} catch (const weft::Error& error) {
    weft::printDiagnostic(error.diagnostic());
    return 1;
}
