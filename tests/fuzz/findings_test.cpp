// What `./dev fuzz` has found, each as the smallest input that shows it.
#include <weft/assets/web_metadata.hpp>
#include <weft/core/files.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/standard/headless_game.hpp>

#include <gmock/gmock.h>
#include <reader.hpp>
#include <stage.hpp>

#include <cmath>

namespace weft::fuzz {
namespace {

using ::testing::HasSubstr;

/// The errors that a reader gives an input.
std::string errorsOf(std::string_view reader, std::string_view input) {
    const Verdict verdict = feed(readerNamed(reader), input);
    EXPECT_EQ(verdict.brokenPromise, "");
    return verdict.diagnostics.errorCount() > 0 ? verdict.diagnostics.text() : "";
}

TEST(Findings, AJsonNumberThatOverflowsIsRefusedInPlainWords) {
    EXPECT_THAT(errorsOf("json", "[\n1e999]"), HasSubstr("input:2: error: this is not JSON: number overflow"));
    EXPECT_THAT(errorsOf("json", "[1 \"] \"]"), HasSubstr("this is not JSON: syntax error"));
}

TEST(Findings, ANumberPastTheEndOfUnicodeIsNoText) {
    EXPECT_THAT(errorsOf("text", "\xEF\xBB\xBFone\rtwo \xF7\x9F\x90\x91\rthree"),
                HasSubstr("input:2: error: this line cannot be read as UTF-8"));
}

TEST(Findings, MetadataWithNoPathOrAnOddSubjectReadsBack) {
    WebMetadata metadata;
    const std::string subject = "a> <b\\u0041\n";
    metadata.assets[subject].names = {"box"};
    Diagnostics diagnostics;
    const WebMetadata back = WebMetadata::load({metadata.text(), "written"}, diagnostics).value();
    EXPECT_EQ(diagnostics.text(), "");
    ASSERT_TRUE(back.assets.contains(subject));
    EXPECT_EQ(back.assets.at(subject).names, std::vector<std::string>{"box"});
    EXPECT_EQ(back.assets.at(subject).path, "");
}

TEST(Findings, MetadataInAFolderNamedWithAColonReadsBack) {
    const std::string relpath = "<a> <http://emergent.net/aweb/1.0/relpath> ";
    EXPECT_THAT(errorsOf("metadata", relpath + "\":/box.png\" ."), ::testing::Not(HasSubstr("inside the root")));
    EXPECT_THAT(errorsOf("metadata", relpath + "\"C:/box.png\" ."), HasSubstr("is no file inside the root"));
}

TEST(Findings, AKeyThatStartsWithAByteOrderMarkIsNotWritten) {
    EXPECT_THAT(errorsOf("ini", "\n \uFEFFKey = 1\n"), HasSubstr("cannot be written to an INI file"));
    // On the first line inih drops the mark, so the key is plain and reads back.
    EXPECT_EQ(errorsOf("ini", " \uFEFFKey = 1\n"), "");
}

TEST(Findings, InputThatAMessageQuotesIsNotTakenForALibrarysException) {
    EXPECT_THAT(errorsOf("input-script", "2 Std::Up"), HasSubstr("there is no event std::up"));
    EXPECT_THAT(errorsOf("ini", "filesystem\terror\n"), HasSubstr("cannot read \"filesystem error\""));
}

TEST(Findings, ACameraOfAnyWidthOrZoomHasAViewAndKeepsItsPlace) {
    for (const char* property : {"Width", "Zoom"}) {
        for (const float value : {1e-40F, 3e38F}) {
            Diagnostics diagnostics;
            HeadlessGame game(Stage::get().options(diagnostics));
            game.world().set(game.entity("View"), property, value);
            game.step(2);
            const Vec3 place = game.get<Vec3>("View", "Position");
            const float scale = game.service<Cameras>().view().scale;
            EXPECT_TRUE(std::isfinite(place.x + place.y) && std::isnormal(scale * scale)) << property << ' ' << value;
            EXPECT_EQ(game.service<Graphics>().screenshot().width, 32);
        }
    }
}

TEST(Findings, ALargeCrowdIsNotPlayedHoweverItsCountIsWritten) {
    const auto worldWith = [](const std::string& count) {
        return "<game><entity modelName='AgentGroup'><property name='Steering' value='urn:none'/>"
               "<property name='Count'><set value='" +
               count + "'/></property></entity></game>";
    };
    EXPECT_THAT(errorsOf("world", worldWith("9")), HasSubstr("urn:none"));
    EXPECT_EQ(errorsOf("world", worldWith("1e6")), "");
}

TEST(Findings, APngThatDeclaresGigabytesIsRefusedBeforeItIsDecoded) {
    std::string png = Bitmap::filled(2, 2).png();
    EXPECT_EQ(errorsOf("image", png + "and other bytes after its end"), "");
    png.at(png.find("IDAT") - 4) = '\x7A';
    EXPECT_THAT(errorsOf("image", png), HasSubstr("it ends early"));
}

TEST(Findings, AFontWithAnyOneTableSpoiltIsRefusedOrSetsText) {
    const std::string font = readFile(WEFT_SOURCE_FOLDER "/services/graphics/font/weft_sans.ttf");
    const auto numberAt = [&font](std::size_t at) {
        std::size_t number = 0;
        for (const char byte : font.substr(at, 4)) {
            number = number << 8U | static_cast<unsigned char>(byte);
        }
        return number;
    };
    int taken = 0;
    for (std::size_t table = 0; table < numberAt(4) >> 16U; ++table) {
        std::string spoilt = font;
        for (std::size_t at = 24; at < numberAt(24 + 16 * table); ++at) {
            spoilt.at(numberAt(20 + 16 * table) + at) = static_cast<char>(at * 37);
        }
        const std::string errors = errorsOf("font", spoilt);
        taken += errors.empty() ? 1 : 0;
        EXPECT_TRUE(errors.empty() || errors.find("it is damaged") != std::string::npos) << errors;
    }
    EXPECT_GT(taken, 0);
}

} // namespace
} // namespace weft::fuzz
