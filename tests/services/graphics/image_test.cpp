#include "graphics_fixture.hpp"
#include "image_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/random.hpp>

namespace weft::testing {
namespace {

using Rows = std::vector<std::string>;

/// Lossy formats get a block of this side for each letter.
constexpr int kBlockSide = 16;

Bitmap decoded(const std::string& file) {
    Diagnostics faults;
    const std::optional<Image> image = Image::load({file, "a"}, faults);
    EXPECT_EQ(faults.text(), "");
    return image ? *image->bitmap : Bitmap::filled(1, 1);
}

std::string faultOfImage(const std::string& file) {
    Diagnostics faults;
    EXPECT_FALSE(Image::load({file, "a"}, faults));
    return faults.text();
}

Bitmap blocksOf(const Rows& rows) {
    const Bitmap small = bitmapOf(rows);
    Bitmap large = Bitmap::filled(small.width * kBlockSide, small.height * kBlockSide);
    for (int index = 0; index < large.width * large.height; ++index) {
        large.at(index % large.width, index / large.width) =
            small.at(index % large.width / kBlockSide, index / large.width / kBlockSide);
    }
    return large;
}

/// The letter in the middle of each block, allowing for a lossy format's error.
Rows lettersOfBlocks(const Bitmap& large) {
    Bitmap small = Bitmap::filled(large.width / kBlockSide, large.height / kBlockSide);
    const auto level = [](std::uint8_t part) -> std::uint8_t { return part > 245 ? 255 : (part < 10 ? 0 : part); };
    for (int index = 0; index < small.width * small.height; ++index) {
        const Texel texel = large.at(index % small.width * kBlockSide + 8, index / small.width * kBlockSide + 8);
        small.at(index % small.width, index / small.width) = {level(texel.r), level(texel.g), level(texel.b), texel.a};
    }
    return lettersOf(small);
}

/// Files with the texels that they must give.
std::vector<std::pair<std::string, Rows>> losslessFiles() {
    const std::string palette = bytesOf({0, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0});
    const std::string argb =
        littleEndian(0xFF0000) + littleEndian(0xFF00) + littleEndian(0xFF) + littleEndian(0xFF000000);
    const std::string frame = littleEndian(1, 3) + littleEndian(0, 3) + littleEndian(1, 3) + littleEndian(0, 7);
    return {
        {bitmapOf({"rg.", "bwk"}).png(), {"rg.", "bwk"}},
        {pngOf(3, 1, {1, 0, 0}, bytesOf({0, 0xA0})), {"wkw"}},
        {pngOf(2, 1, {16, 4, 0}, bytesOf({0, 255, 1, 255, 1, 0, 0, 0, 200})), {"w."}},
        {pngOf(3, 1, {2, 3, 0}, bytesOf({0, 0x18}),
               pngChunk("PLTE", bytesOf({0, 0, 0, 255, 0, 0, 0, 0, 255})) + pngChunk("tRNS", bytesOf({0}))),
         {".rb"}},
        {pngOf(2, 1, {8, 2, 0}, bytesOf({0, 0, 0, 0, 255, 255, 0}), pngChunk("tRNS", littleEndian(0, 6))), {".y"}},
        {pngOf(2, 2, {8, 0, 1}, bytesOf({0, 255, 0, 0, 0, 0, 255})), {"wk", "kw"}},
        {webpOf(bitmapOf({"rgy", "bwk"})), {"rgy", "bwk"}},
        {extendedWebp(2, 4, 2,
                      webpChunk("ANIM", littleEndian(0, 6)) +
                          webpChunk("ANMF", frame + webpOf(bitmapOf({"rg"})).substr(12)) +
                          webpChunk("ANMF", frame + webpOf(bitmapOf({"bb"})).substr(12))),
         {"..rg", "...."}},
        {gifOf({0, 1, 3, 2}, false), {".r", ".g", "..", ".b"}},
        {gifOf({0, 1, 2, 3, 0}, true), {".r", "..", ".b", ".r", ".g"}},
        {bmpOf(1, 2, 24, 0, "", bytesOf({255, 0, 0, 0, 0, 0, 255, 0})), {"r", "b"}},
        {bmpOf(1, -2, 24, 0, "", bytesOf({255, 0, 0, 0, 0, 0, 255, 0})), {"b", "r"}},
        {bmpOf(2, 1, 32, 0, "", bytesOf({0, 255, 0, 0, 0, 0, 0, 0})), {"gk"}},
        {bmpOf(2, 1, 32, 0, "", bytesOf({0, 255, 0, 255, 0, 0, 0, 0})), {"g."}},
        {bmpOf(2, 1, 32, 3, argb + std::string(52, '\0'), bytesOf({255, 0, 255, 255, 0, 0, 0, 0}), 108), {"m."}},
        {bmpOf(2, 1, 32, 3, argb, bytesOf({255, 0, 255, 255, 0, 0, 0, 0}), 56), {"m."}},
        {bmpOf(1, 1, 24, 0, palette, bytesOf({255, 0, 0, 0})), {"b"}},
        {bmpOf(2, 1, 8, 0, palette, bytesOf({1, 200, 0, 0})), {"rk"}},
        {bmpOf(65, 2, 24, 0, "", std::string(392, '\xFF')), Rows(2, std::string(65, 'w'))},
        {bmpOf(2, 1, 16, 0, "", littleEndian(0x7FE0, 2) + littleEndian(0x1F, 2)), {"yb"}},
        {bmpOf(2, 1, 16, 3, littleEndian(0xF800) + littleEndian(0x7E0) + littleEndian(0x1F),
               littleEndian(0x7E0, 2) + littleEndian(0xF800, 2)),
         {"gr"}},
        {bmpOf(3, 1, 1, 0, palette.substr(0, 8), bytesOf({0x60, 0, 0, 0})), {"krr"}},
        {bmpOf(3, 1, 4, 0, palette, bytesOf({0x32, 0x10, 0, 0})), {"bgr"}},
        {bmpOf(3, 1, 8, 0, palette, bytesOf({3, 1, 2, 0})), {"brg"}},
        {bmpOf(4, 3, 8, 1, palette, bytesOf({1, 1, 0, 3, 2, 3, 2, 0, 0, 0, 0, 2, 2, 1, 2, 3, 0, 1})),
         {"kkbb", "kkkk", "rgbg"}},
        {bmpOf(5, 2, 4, 2, palette, bytesOf({5, 0x12, 0, 0, 0, 5, 0x32, 0x10, 0x30, 0, 0, 0, 0, 1})),
         {"bgrkb", "rgrgr"}},
        {"BM" + littleEndian(36, 8) + littleEndian(32) + littleEndian(12) + bytesOf({2, 0, 1, 0, 1, 0, 1, 0}) +
             bytesOf({255, 0, 0, 0, 255, 0, 0x80, 0, 0, 0}),
         {"gb"}},
        {tgaOf(2, 1, 2, 24, 0, bytesOf({255, 0, 0, 0, 0, 255})), {"r", "b"}},
        {tgaOf(2, 2, 2, 16, 0x30,
               littleEndian(0x7C00, 2) + littleEndian(0x3E0, 2) + littleEndian(0x1F, 2) + littleEndian(0, 2)),
         {"gr", "kb"}},
        {tgaOf(2, 2, 1, 16, 1, littleEndian(0xFC00, 2) + littleEndian(0, 2)), {"r."}},
        {tgaOf(2, 1, 1, 32, 0, bytesOf({0, 255, 0, 0})), {"g"}},
        {tgaOf(2, 1, 1, 32, 8, bytesOf({0, 0, 0, 0})), {"."}},
        {tgaOf(10, 2, 2, 32, 0x28, bytesOf({0x82, 0, 0, 255, 255, 0, 0, 0, 0, 0})), {"rr", "r."}},
        {tgaOf(10, 3, 1, 16, 1, bytesOf({0x81, 0, 0xFC, 0, 0, 0})), {"rr."}},
        {tgaOf(2, 1, 1, 24, 0, bytesOf({255, 0, 0}), bytesOf({1, 2, 3})), {"b"}},
        {tgaOf(2, 65, 2, 24, 0, std::string(390, '\xFF')), Rows(2, std::string(65, 'w'))},
        {tgaOf(1, 2, 1, 8, 1, bytesOf({5, 6}), littleEndian(0xFC00, 4) + "ab").erase(24, 2).replace(7, 1, "\x10"),
         {"r."}},
        {tgaOf(3, 2, 1, 8, 0, bytesOf({255, 0})), {"wk"}},
        {tgaOf(11, 2, 1, 16, 8, bytesOf({1, 255, 255, 0, 0})), {"w."}},
        {tgaOf(9, 3, 1, 8, 0, bytesOf({0x81, 6, 0, 5}), bytesOf({0, 255, 0, 0, 255, 255})), {"yyg"}},
    };
}

std::vector<std::string> lossyFiles() {
    const Bitmap bitmap = blocksOf({"rgb", "wyk"});
    return {jpegOf(bitmap), jpegOf(bitmap, true), webpOf(bitmap, true)};
}

std::vector<std::string> allImageFiles() {
    std::vector<std::string> files = lossyFiles();
    std::ranges::transform(losslessFiles(), std::back_inserter(files), [](const auto& each) { return each.first; });
    return files;
}

} // namespace

TEST(Images, EachFormOfEachFormatGivesItsTexels) {
    for (const auto& [file, rows] : losslessFiles()) {
        EXPECT_EQ(lettersOf(decoded(file)), rows) << ::testing::PrintToString(file);
    }
    for (const std::string& file : lossyFiles()) {
        EXPECT_THAT(lettersOfBlocks(decoded(file)), ElementsAre("rgb", "wyk"));
    }
    // Full parts are no ink, and an empty fourth is black.
    EXPECT_THAT(lettersOfBlocks(decoded(jpegOf(blocksOf({"wm."}), false, JCS_CMYK))), ElementsAre("wmk"));
}

TEST(Images, GammaIsNotAppliedAndFewBitsAreSpreadEvenly) {
    EXPECT_EQ(decoded(pngOf(1, 1, {8, 0, 0}, bytesOf({0, 100}), pngChunk("gAMA", bigEndian(100'000)))).at(0, 0),
              (Texel{100, 100, 100, 255}));
    EXPECT_EQ(decoded(bmpOf(1, 1, 16, 0, "", littleEndian(16U << 10U | 8U << 5U | 1U))).at(0, 0),
              (Texel{132, 66, 8, 255}));
}

TEST(Images, EachExifOrientationIsAppliedInJpegPngAndWebp) {
    // From EXIF's table of the sides at which the stored first row and first column are seen. 9 is no orientation.
    const std::vector<Rows> shown{{"rgb", "wyk"},     {"bgr", "kyw"},     {"kyw", "bgr"},
                                  {"wyk", "rgb"},     {"rw", "gy", "bk"}, {"wr", "yg", "kb"},
                                  {"kb", "yg", "wr"}, {"bk", "gy", "rw"}, {"rgb", "wyk"}};
    const Bitmap stored = blocksOf(shown.front());
    const auto segment = [](const std::string& data) { return "\xFF\xE1" + bigEndian(data.size() + 2, 2) + data; };
    for (unsigned orientation = 1; orientation <= shown.size(); ++orientation) {
        for (const bool isBigEndian : {false, true}) {
            const std::string exif = exifOf(orientation, isBigEndian);
            const std::string marked = std::string("Exif\0\0", 6) + exif;
            std::string png = stored.png();
            png.insert(isBigEndian ? 33 : png.size() - 12, pngChunk("eXIf", exif));
            for (const std::string& file :
                 {jpegOf(stored).insert(2, segment("http://ns.adobe.com/xap/1.0/") + segment(marked)), png,
                  extendedWebp(8, 48, 32,
                               webpOf(stored).substr(12) + webpChunk("EXIF", isBigEndian ? exif : marked))}) {
                EXPECT_EQ(lettersOfBlocks(decoded(file)), shown[orientation - 1]) << file.substr(1, 3) << orientation;
            }
        }
    }
}

TEST(Images, AFileThatIsCutAtAnyByteIsRefused) {
    for (const std::string& file : allImageFiles()) {
        for (std::size_t size = 0; size < file.size(); ++size) {
            ASSERT_THAT(faultOfImage(file.substr(0, size)), HasSubstr(size < 18 ? "damaged" : "cut short"))
                << size << " bytes of " << ::testing::PrintToString(file);
        }
        EXPECT_EQ(decoded(file + "after the end").texels, decoded(file).texels);
    }
}

TEST(Images, AJpegThatLacksItsMiddleIsRefusedThoughItHasAnEnd) {
    const std::string file = lossyFiles().front();
    EXPECT_THAT(faultOfImage(file.substr(0, file.size() - 40) + "\xFF\xD9"), HasSubstr("damaged or cut short"));
}

TEST(Images, AStatedSizePastTheLimitIsRefusedInEveryFormat) {
    std::string jpeg = jpegOf(Bitmap::filled(1, 1));
    jpeg.replace(jpeg.find("\xFF\xC0") + 5, 4, bigEndian(1, 2) + bigEndian(60'000, 2));
    const std::string frame = littleEndian(0, 8) + littleEndian(0, 8) + webpOf(bitmapOf({"r"})).substr(12);
    for (const std::string& file :
         {pngOf(60'000, 1, {8, 0, 0}, ""), jpeg, gifOf({0}, false).replace(6, 2, littleEndian(60'000, 2)),
          extendedWebp(2, 60'000, 1, webpChunk("ANIM", littleEndian(0, 6)) + webpChunk("ANMF", frame)),
          bmpOf(60'000, 1, 24, 0, "", ""), tgaOf(2, 60'000, 1, 24, 0, "")}) {
        EXPECT_THAT(faultOfImage(file), HasSubstr("the image is 60000 by 1 texels, and a side can be 8192 at most"));
    }
}

TEST(Images, AChangedByteGivesAnImageOrOneError) {
    Random random(1);
    for (const std::string& file : allImageFiles()) {
        for (int turn = 0; turn < 40; ++turn) {
            std::string changed = file;
            const std::size_t place = random.below(file.size());
            changed[place] = static_cast<char>(random.below(256));
            Diagnostics faults;
            const bool isLoaded = Image::load({changed, "a"}, faults).has_value();
            EXPECT_EQ(faults.errorCount(), isLoaded ? 0 : 1);
        }
    }
}

using ImageAssets = GraphicsTest;

TEST_F(ImageAssets, EachUsualExtensionIsAnImage) {
    const Bitmap bitmap = blocksOf({"rg"});
    const std::map<std::string, std::string> files{
        {"a.webp", webpOf(bitmap)}, {"b.jfif", jpegOf(bitmap)}, {"c.JPE", jpegOf(bitmap)}, {"d.apng", bitmap.png()}};
    for (const auto& [name, bytes] : files) {
        folder.write(name, bytes);
    }
    start();
    for (const auto& [name, bytes] : files) {
        const Picture& picture = service<Sprites>().picture("urn:image:" + name.substr(0, 1));
        EXPECT_THAT(lettersOfBlocks(*picture.frames[0].bitmap), ElementsAre("rg")) << faults();
    }
}

TEST_F(ImageAssets, ACollectionOfFontsGivesItsFirst) {
    constexpr std::size_t kHeaderSize = 16;
    std::string font = readFile(WEFT_SOURCE_FOLDER "/services/graphics/font/weft_sans.ttf");
    // Each table's offset counts from the start of the collection.
    for (std::size_t table = 0; table < static_cast<unsigned char>(font[5]); ++table) {
        std::size_t offset = 0;
        for (const char byte : font.substr(20 + 16 * table, 4)) {
            offset = offset << 8U | static_cast<unsigned char>(byte);
        }
        font.replace(20 + 16 * table, 4, bigEndian(offset + kHeaderSize));
    }
    folder.write("family.ttc", "ttcf" + bigEndian(0x10000) + bigEndian(1) + bigEndian(kHeaderSize) + font);
    start();
    const Asset<Font> first = service<Assets>().load<Font>("urn:font:family");
    ASSERT_TRUE(first) << faults();
    EXPECT_EQ(first->layout("AVast", {}).bounds, Font::builtIn().layout("AVast", {}).bounds);
}

} // namespace weft::testing
