// A frame of 50,000 sprites of one image, all moved and all in view, up to the point where the driver has finished.
// Weft's are entities, drawn between two steps as a window does.
// The view is drawn into a single pixel, so every triangle goes through the driver and next to none is rasterised.
#include "comparison.hpp"
#include "empty_game.hpp"
#include "renderer.hpp"
#include "sfml_versions.hpp"

#include <weft/graphics/graphics.hpp>

#include <SFML/Graphics/Image.hpp>
#include <SFML/Graphics/RenderTexture.hpp>
#include <SFML/Graphics/Sprite.hpp>
#include <benchmark/benchmark.h>

namespace weft::bench {
namespace {

constexpr std::size_t kSprites = 50'000;
constexpr float kSide = 32;

struct Stage {
    Stage() {
        const Bitmap& crate = *game.host.service<Sprites>().picture("urn:image:crate").frames.front().bitmap;
        if (!window::allocate(target, {1, 1}) ||
            !window::allocate(texture, sf::Vector2u(sf::Vector2i(crate.width, crate.height)))) {
            throw Error("the graphics card takes no texture");
        }
        texture.update(&crate.texels.front().r);
        texture.setSmooth(true);
        Random random(1, "sprites");
        for (std::size_t index = 0; index < kSprites; ++index) {
            const Vec2 place{random.between(-600, 600), random.between(-340, 340)};
            game.world().spawn("Sprite", {{"Image", "urn:image:crate"}, {"Size", Vec2(kSide)}, {"Position", place}});
            sf::Sprite& sprite = sprites.emplace_back(texture);
            sprite.setOrigin(sf::Vector2f(texture.getSize()) / 2.F);
            sprite.setScale({kSide / static_cast<float>(crate.width), kSide / static_cast<float>(crate.height)});
            sprite.setPosition({place.x, place.y});
        }
        game.host.step();
    }

    /// Reading the pixel back waits for the driver.
    void finish() {
        target.display();
        benchmark::DoNotOptimize(target.getTexture().copyToImage().getSize());
        shift = -shift;
    }

    EmptyGame game{registerGraphics, WEFT_MEDIA_FOLDER, false};
    sf::RenderTexture target;
    sf::Texture texture;
    std::vector<sf::Sprite> sprites;
    window::Renderer renderer;
    float shift = 1;
};

void oneByOne(benchmark::State& state, Stage* stage) {
    stage->target.resetGLStates();
    for ([[maybe_unused]] auto each : state) {
        stage->target.setView(sf::View(sf::Vector2f(0, 0), sf::Vector2f(1280, 1280)));
        stage->target.clear();
        for (sf::Sprite& sprite : stage->sprites) {
            sprite.move({stage->shift, 0});
            stage->target.draw(sprite);
        }
        stage->finish();
    }
}

void weftSprites(benchmark::State& state, Stage* stage, bool reachesDriver) {
    const auto positions = stage->game.world().query(stage->game.world().property<Vec3>("Position"));
    auto& graphics = stage->game.host.service<Graphics>();
    for ([[maybe_unused]] auto each : state) {
        positions.each([shift = stage->shift](Vec3& position) { position.x += shift; });
        const DrawList& list = graphics.draw(0.5);
        if (list.batches.size() != 1 || list.batches.front().vertices.size() != 4 * kSprites) {
            state.SkipWithError("the sprites are not all in one batch");
            break;
        }
        if (reachesDriver) {
            stage->renderer.draw(list, stage->target);
        }
        stage->finish();
    }
}

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) try {
    using namespace weft::bench;
    Stage stage;
    benchmark::RegisterBenchmark("sf::Sprite", oneByOne, &stage)->MinTime(0.2);
    benchmark::RegisterBenchmark("weft", weftSprites, &stage, true)->MinTime(0.2);
    benchmark::RegisterBenchmark("weft-list-only", weftSprites, &stage, false)->MinTime(0.2);
    return compare(argc, argv, {{"sf::Sprite", "weft", "at least 3"}});
} catch (const weft::Error& error) {
    weft::printDiagnostic(error.diagnostic());
    return 1;
}
