#include <weft/testing/bitmaps.hpp>
#include <weft/testing/weft_command.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::HasSubstr;
using ::testing::Not;

struct UnreadKinds : ::testing::Test {
    UnreadKinds() {
        folder.write("Config.ini", "");
        for (const char* file : {"art/hero.PSD", "logo.svg", "knight.aseprite", "cave.ldtk", "tune.m4a", "title.woff2",
                                 "wall.dds", "both.xcf"}) {
            folder.write(file, "content");
        }
        folder.write("both.png", bitmapOf({"w"}).png());
    }

    /// What a command prints, which must fail.
    [[nodiscard]] std::string refusalOf(std::vector<std::string> arguments) const {
        const Outcome outcome = runWeft(folder.path(), std::move(arguments));
        EXPECT_EQ(outcome.status, 1) << outcome.err;
        return outcome.err;
    }
    void place(const std::string& model, const std::string& property, const std::string& urn) const {
        folder.write("Main.xblock", "<game><entity modelName='" + model + "'>\n<property name='" + property +
                                        "' value='" + urn + "'/></entity></game>");
    }

    TemporaryFolder folder;
};

TEST_F(UnreadKinds, LyingInTheFolderIsNoFault) {
    place("Sprite", "Image", "urn:image:both");
    const Outcome outcome = runWeft(folder.path(), {"check"});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
    EXPECT_THAT(outcome.err, Not(HasSubstr("does not read")));
}

TEST_F(UnreadKinds, AUrnThatMeansOneGetsItsKindAndTheWayOut) {
    const std::vector<std::array<std::string, 4>> cases{
        {"Sprite", "Image", "urn:image:hero",
         "art/hero.PSD, but that is a Photoshop document, which Weft does not read; export it as PNG"},
        {"Sprite", "Image", "urn:logo", "logo.svg, but that is an SVG drawing"},
        {"Sprite", "Image", "urn:image:logo.svg", "logo.svg, but that is an SVG drawing"},
        {"Sprite", "Image", "urn:json:knight",
         "is an Aseprite document, which Weft does not read; use Aseprite's File"},
        {"Sprite", "Image", "urn:image:wall", "wall.dds: error: this is a DirectDraw texture"},
        {"Speaker", "Sound", "urn:audio:tune", "Main.xblock:2: error: urn:audio:tune means tune.m4a"},
        {"Text", "Font", "urn:font:title", "title.woff2, but that is a web font"},
        {"Speaker", "Sound", "urn:audio:hero", "no asset matches urn:audio:hero"}};
    for (const auto& [model, property, urn, message] : cases) {
        place(model, property, urn);
        EXPECT_THAT(refusalOf({"check"}), HasSubstr(message));
    }
    EXPECT_THAT(refusalOf({"run", "--headless", "--steps", "1", "--world", "urn:tiled-map:cave"}),
                HasSubstr("cave.ldtk, but that is an LDtk project"));
}

TEST_F(UnreadKinds, SoDoesAPathInAnotherToolsFile) {
    folder.write("set.tsx", "<tileset tilewidth='1' tileheight='1'>\n<image source='art/hero.PSD'/></tileset>");
    folder.write("set.json",
                 R"({"frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}], "meta": {"image": "logo.svg"}})");
    const std::string faults = refusalOf({"check"});
    EXPECT_THAT(faults, HasSubstr("set.tsx:2: warning: art/hero.PSD is a Photoshop document"));
    EXPECT_THAT(faults, HasSubstr("set.json:1: error: urn:image:logo means logo.svg"));
    folder.write("town.tmx",
                 "<map width='1' height='1' tilewidth='1' tileheight='1'><tileset firstgid='1' source='set.tsx'/>"
                 "<layer id='1' width='1' height='1'><data encoding='csv'>1</data></layer></map>");
    EXPECT_THAT(refusalOf({"check"}), HasSubstr("set.tsx:2: error: art/hero.PSD is a Photoshop document"));
}

TEST_F(UnreadKinds, ShowNamesOneByItsExtensionOrItsContent) {
    EXPECT_THAT(refusalOf({"show", "knight.aseprite"}),
                HasSubstr("knight.aseprite: error: this is an Aseprite document"));
    EXPECT_THAT(refusalOf({"show", "urn:cave"}), HasSubstr("Export Tiled TMX files"));
    folder.write("photo.jpg", std::string("\0\0\0\030ftypavif", 12));
    EXPECT_THAT(refusalOf({"show", "photo.jpg"}), HasSubstr("photo.jpg: error: by its content this is an AVIF image"));
    folder.write("song.mp3", "MThd and notes");
    EXPECT_THAT(refusalOf({"show", "song.mp3"}), HasSubstr("a MIDI score, which Weft does not read; render it"));
}

} // namespace weft::testing
