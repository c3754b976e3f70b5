#include <weft/standard/headless_game.hpp>

#include <iostream>

struct Rain final : weft::Service {
    Rain(weft::Context& context, weft::World& world) {
        context.addSystem(weft::Phase::Think, [&world] { world.spawn("Mover", {{"Velocity", weft::Vec3(0, -9, 0)}}); });
    }
};

int main() try {
    weft::HeadlessGame game(".", [](weft::Registry& registry) { registry.addService<Rain, weft::World>("Rain"); });
    const int status = game.step(60);
    std::cout << game.world().entities().size() << " drops\n";
    return status;
} catch (const weft::Error& error) {
    weft::printDiagnostic(error.diagnostic());
    return 1;
}
