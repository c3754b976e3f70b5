// Recordings, plugins, exports' manifests, images, fonts and sounds.
#include "reader.hpp"
#include "seeds.hpp"
#include "stage.hpp"

#include <weft/assets/assets.hpp>
#include <weft/audio/sound.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/graphics/font.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/recorder.hpp>
#include <weft/replay/replay.hpp>
#include <weft/standard/standard.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <block_file.hpp>
#include <export_folder.hpp>
#include <link.h>
#include <plugin_library.hpp>

#include <cmath>
#include <cstring>

namespace weft::fuzz {
namespace {

/// Parts the lanes of a recording in an input that has no frames or checksums.
constexpr std::string_view kSubstreamEnd = "\n--lane--\n";

std::string recordStage(bool isDetailed) {
    const std::string path = Stage::get().path("seed.weftrec");
    Diagnostics unused;
    // Worlds of one entity keep the snapshots short.
    const GameOptions options = Stage::get().options(unused, {"Game.InitialWorld=urn:emergent-world:Bare"});
    Game game(options);
    addStandardPlugins(game);
    game.store().write("Bindings.xml", filesEndingIn({"Bindings.xml"}).at(0));
    Recorder recorder(game, path, {options.settings, isDetailed});
    Host host(game);
    host.start();
    recorder.attach(host);
    host.service<Input>().play(parseInputScript({filesEndingIn({"seeds/all.input"}).at(0), "seed"}, unused));
    host.run(3);
    const Registration edited = Stage::get().replace("assets/Bare.xblock", "<game><entitySet/></game>");
    host.service<Assets>().refreshAtNextStep();
    host.run(3);
    recorder.finish();
    return readFile(path);
}

std::string substreamsOf(const std::string& recording) {
    detail::Substreams whole;
    detail::BlockReader reader(recording);
    for (detail::SubstreamViews substreams; reader.next(substreams);) {
        for (std::size_t substream = 0; substream < substreams.size(); ++substream) {
            whole.at(substream) += substreams.at(substream);
        }
    }
    return join({whole.begin(), whole.end()}, kSubstreamEnd);
}

Seeds recordingSeeds() {
    Seeds seeds{recordStage(false)};
    for (const std::string& recording : joined(filesEndingIn({".weftrec"}), {seeds.front(), recordStage(true)})) {
        seeds.push_back(substreamsOf(recording));
    }
    return seeds;
}

/// An input is a whole file, or else bare substreams, which get the right checksums here.
void readRecording(std::string_view bytes, Diagnostics& diagnostics) {
    const std::string path = Stage::get().path("input.weftrec");
    const Registration file = Stage::get().replace("input.weftrec", bytes);
    if (!bytes.starts_with("\x89Weft")) {
        detail::Substreams substreams;
        for (std::string& substream : substreams) {
            substream = bytes.substr(0, bytes.find(kSubstreamEnd));
            bytes.remove_prefix(std::min(bytes.size(), substream.size() + kSubstreamEnd.size()));
        }
        const detail::BlockWriter writer(path, substreams);
    }
    const Recording recording(path);
    std::string script;
    recording.writeInputScript([&script](std::string_view text) { script += text; }, diagnostics);
    Diagnostics scriptFaults;
    static_cast<void>(parseInputScript({script, "written"}, scriptFaults));
    require(scriptFaults.errorCount() == 0, "the input script of a recording can be read");
    static_cast<void>(replay(recording, {.game = Stage::get().options(diagnostics),
                                         .addPlugins = addStandardPlugins,
                                         .until = std::min<std::uint64_t>(recording.steps(), 8)}));
}

/// A library of a header alone, with a plugin's stamp.
Seeds librarySeeds() {
    ElfW(Ehdr) header{};
    std::memcpy(&header, headOfFile(platform::programFile()).data(), sizeof header);
    header.e_phnum = header.e_shnum = header.e_shstrndx = 0;
    header.e_phoff = header.e_shoff = 0;
    return {bytesOf(header) + WEFT_STAMP_PREFIX WEFT_ABI + '\0'};
}

void readPluginStamp(std::string_view bytes, Diagnostics& /*diagnostics*/) {
    detail::checkPluginFile(bytes, "input");
}

/// The manifest of an export that holds nothing else but its launcher.
void readManifest(std::string_view bytes, Diagnostics& /*diagnostics*/) {
    const testing::TemporaryFolder folder;
    folder.write("play", "");
    folder.write("share/manifest.txt", bytes);
    detail::ExportFolder::requireTarget(folder.path());
}

Seeds manifestSeeds() {
    return {"weft-export 1\nplay\n", "weft-export 2\n0000000000000000 play\n"};
}

void readImage(std::string_view bytes, Diagnostics& diagnostics) {
    if (const std::optional<Image> image = loadWith(Image::load, bytes, diagnostics)) {
        const Bitmap& bitmap = *image->bitmap;
        require(std::max(bitmap.width, bitmap.height) <= Image::kMaxSide, "an image is within the limit");
        static_cast<void>(bitmap.at(bitmap.width - 1, bitmap.height - 1));
    }
}

void readFont(std::string_view bytes, Diagnostics& diagnostics) {
    if (const std::optional<Font> font = loadWith(Font::load, bytes, diagnostics)) {
        const TextLayout layout = font->layout("AVa To\n\t\u00e9\u20ac\U0001F411", {.wrapWidth = 50});
        require(std::isfinite(layout.bounds.max.x - layout.bounds.min.y), "text has a finite size");
        for (const TextLayout::Glyph& glyph : layout.glyphs) {
            Vec2 offset(0);
            static_cast<void>(font->rasterize(glyph.index, 12, offset));
        }
    }
}

void readSound(std::string_view bytes, Diagnostics& diagnostics) {
    if (const std::optional<Sound> sound = loadWith(Sound::load, bytes, diagnostics)) {
        SoundReader reader(*sound, bytes.size() % 2 == 0);
        std::vector<std::int16_t> samples(1024);
        reader.read(samples);
        reader.rewind();
        require(reader.read(samples) <= samples.size(), "a sound gives no more than was asked for");
    }
}

Seeds imageSeeds() {
    const Seeds images = filesEndingIn({"keycap.png", "shadow.png", "small.jpg", ".gif", ".bmp", ".tga", ".webp"});
    return joined({readFile(Stage::get().path("assets/stage.png"))}, images);
}

} // namespace

std::vector<Reader> binaryReaders() {
    return {
        {"recording", Shape::Binary, {"tools/replay"}, recordingSeeds, readRecording},
        {"plugin", Shape::Binary, {}, librarySeeds, readPluginStamp},
        {"manifest", Shape::Text, {}, manifestSeeds, readManifest},
        {"image", Shape::Binary, {}, imageSeeds, readImage},
        {"font", Shape::Binary, {}, [] { return filesEndingIn({".ttf"}); }, readFont},
        {"sound",
         Shape::Binary,
         {},
         [] { return joined({shortSound()}, filesEndingIn({"click.ogg", ".flac", ".mp3", ".opus"})); },
         readSound},
    };
}

} // namespace weft::fuzz
