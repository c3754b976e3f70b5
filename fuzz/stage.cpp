#include "stage.hpp"

#include "reader.hpp"

#include <weft/check/check.hpp>
#include <weft/core/files.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/standard/standard.hpp>

#include <fstream>

namespace weft::fuzz {
namespace {

constexpr int kSteps = 4;

/// Unlike `writeFile`, it does not wait for the disk.
void writeQuickly(const std::string& path, std::string_view bytes) {
    removeFile(path);
    std::ofstream(path, std::ios::binary) << bytes;
}

std::string checkeredImage() {
    Bitmap bitmap = Bitmap::filled(32, 32);
    for (int index = 0; index < 32 * 32; index += 3) {
        bitmap.at(index % 32, index / 32) = {255, 0, 255, 255};
    }
    return bitmap.png();
}

void checkWith(const GameOptions& options) {
    Game game(options);
    addStandardPlugins(game);
    AssetLibrary assets = openAssets(game.folder(), game.config(), game.registry(), game.diagnostics());
    checkGame(game, assets);
}

/// Replaces what lies between each `start` and the next `end`.
void replaceBetween(std::string& text, std::string_view start, char end, std::string_view replacement) {
    for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;) {
        at += start.size();
        text.replace(at, text.find(end, at) - at, replacement);
    }
}

} // namespace

Stage& Stage::get() {
    static Stage stage;
    return stage;
}

Stage::Stage() {
    const std::string source = WEFT_SOURCE_FOLDER "/fuzz/stage";
    for (const std::string& name : listFolder(source)) {
        folder_.write(name == "Config.ini" ? name : "assets/" + name, readFile(absolutePath(name, source)));
    }
    folder_.write("assets/stage.png", checkeredImage());
    folder_.write("assets/stage.wav", shortSound());
    // So that the folders exist.
    folder_.write("web/asset-web-config/.keep", "");
    folder_.write("web/asset-web-metadata/.keep", "");
    for (const char* name : {"images/crate.png", "images/fr/crate.png", "images/Shadow.wii.png", "models/Brain.flat"}) {
        folder_.write(std::string("web/") + name, name);
    }
}

Registration Stage::replace(const std::string& name, std::string_view bytes) const {
    const std::string file = path(name);
    const std::optional<std::string> before = isFile(file) ? std::optional(readFile(file)) : std::nullopt;
    writeQuickly(file, bytes);
    return Registration([file, before] { before ? writeQuickly(file, *before) : static_cast<void>(removeFile(file)); });
}

GameOptions Stage::options(Diagnostics& diagnostics, std::vector<std::string> settings) const {
    settings.insert(settings.end(), {"AssetWeb.Path=assets", "AssetWeb.Mods=", "AssetWeb.Watch=false",
                                     "Game.Plugins=", "Game.Threads=1", "Window.Size=32,18"});
    return {.folder = folder_.path(),
            .settings = std::move(settings),
            .sink = [&diagnostics](const Diagnostic& diagnostic) { diagnostics.report(diagnostic); }};
}

void Stage::play(const std::string& name, std::string_view bytes, Diagnostics& diagnostics,
                 const std::vector<std::string>& settings) const {
    Registration replaced = replace(name, bytes);
    checkWith(options(diagnostics, settings));

    Game game(options(diagnostics, settings));
    addStandardPlugins(game);
    Host host(game);
    host.start();
    host.run(kSteps);
    static_cast<void>(host.service<Graphics>().screenshot());
    static_cast<void>(host.stateHash());

    auto& world = host.service<World>();
    const std::string saved = world.capture(world.mainWorld()).xml();
    const std::optional<WorldBlock> block = loadWith(WorldBlock::load, saved, diagnostics);
    require(block.has_value(), "a saved world can be read");

    replaced.reset();
    host.service<Assets>().refreshAtNextStep();
    host.step();
    world.switchTo(*block);
    host.step();
}

std::string Stage::adopt(std::string text) {
    for (const char* kind : {"image", "sprite-sheet", "json", "audio", "steering", "behavior-tree", "tiled-tileset"}) {
        replaceBetween(text, std::string("\"urn:") + kind + ':', '"', "stage");
    }
    replaceBetween(text, "<image source=\"", '"', "stage.png");
    replaceBetween(text, "\"image\": \"", '"', "stage.png");
    replaceBetween(text, " Entity=\"", '"', "Goal");
    for (std::size_t at = 0; (at = text.find("<behavior ", at)) != std::string::npos;) {
        text.erase(at, text.find('>', at) + 1 - at);
    }
    return text;
}

std::string shortSound() {
    struct Format {
        std::uint32_t size = 16;
        std::uint16_t encoding = 1;
        std::uint16_t channels = 1;
        std::uint32_t rate = 8000;
        std::uint32_t bytesPerSecond = 16000;
        std::uint16_t frameBytes = 2;
        std::uint16_t bits = 16;
    };
    const std::string body = "WAVEfmt " + bytesOf(Format()) + "data" + bytesOf(800U) + std::string(800, '\x11');
    return "RIFF" + bytesOf(static_cast<std::uint32_t>(body.size())) + body;
}

} // namespace weft::fuzz
