// Compares screenshots with the pictures of Tiled's own tmxrasterizer.
#include "map_game.hpp"
#include "tiled_tools.hpp"

#include <weft/testing/corpus.hpp>

namespace weft::testing {

struct Pictures : MapTest {
    static constexpr const char* kRasterizer = "/usr/bin/tmxrasterizer";
    /// A colour that no map has.
    static constexpr Texel kMark{1, 254, 3, 255};

    void SetUp() override {
        if (!isFile(kRasterizer)) {
            GTEST_SKIP() << "there is no " << kRasterizer << "; install the package tiled";
        }
    }

    /// The map as the rasterizer must have it: without the outlines of shapes, which only an editor shows, and with a
    /// mark at (0, 0), since its picture may start anywhere.
    [[nodiscard]] static std::string prepared(const std::string& file) {
        std::string text = readFile(file);
        for (const std::string attribute : {" source=", " template="}) {
            for (auto at = text.find(attribute); at != std::string::npos; at = text.find(attribute, at + 1)) {
                text.insert(at + attribute.size() + 1, folderOf(file) + '/');
            }
        }
        for (auto at = text.find("<object "); at != std::string::npos; at = text.find("<object ", at + 1)) {
            const std::string tag = text.substr(at, text.find('>', at) - at);
            if (std::ranges::none_of(std::array{" gid=", " template=", " visible="},
                                     [&tag](const char* each) { return tag.find(each) != std::string::npos; })) {
                text.insert(at + 7, " visible='0'");
            }
        }
        return text.insert(text.rfind("</map>"), "<imagelayer><image source='mark.png'/></imagelayer>");
    }

    [[nodiscard]] static Bitmap tiledsPictureOf(const std::string& file) {
        const TemporaryFolder scratch;
        scratch.write("mark.png", Bitmap::filled(1, 1, kMark).png());
        scratch.write("map.tmx", prepared(file));
        // The rasterizer of Tiled 1.8 reads no templates, but the editor can write them out.
        if (scratch.read("map.tmx").find(" template=") != std::string::npos) {
            runTiledTool({kTiledEditor, "--detach-templates", "--export-map", "tmx", "map.tmx", "map.tmx"},
                         scratch.path());
        }
        runTiledTool({kRasterizer, "--no-smoothing", "map.tmx", "map.png"}, scratch.path());
        Diagnostics unused;
        return *Image::load({scratch.read("map.png"), ""}, unused).value().bitmap;
    }

    /// Shows what the rasterizer does, which knows no parallax and no background, and sets text in other fonts.
    Bitmap ourPictureOf(const std::string& file, const std::string& root, Cell size, Cell mark) {
        playFile(size, {"AssetWeb.Path=" + root, "Game.InitialWorld=urn:tiled-map:" + stemOf(file)});
        world().query(world().property<Vec2>("Parallax")).each([](Vec2& parallax) { parallax = Vec2(1); });
        world().query(world().property<std::string>("Text")).each([](std::string& text) { text.clear(); });
        world().set(maps().map(), "Background", ColorA{0, 0, 0, 0});
        world().spawn("Camera", {{"Position", (Vec2(size) / 2.F - Vec2(mark)) * Vec2(1, -1)}});
        step();
        EXPECT_EQ(game->diagnostics().errorCount(), 0) << faults();
        return service<Graphics>().screenshot();
    }

    /// Ours is drawn on black.
    static bool areAlike(const Texel& our, const Texel& their) {
        return std::abs(our.r - their.r * their.a / 255) <= 4 && std::abs(our.g - their.g * their.a / 255) <= 4 &&
               std::abs(our.b - their.b * their.a / 255) <= 4;
    }
    static bool isBeside(Texel our, const Bitmap& theirs, Cell place) {
        return std::ranges::any_of(std::array{0, 1, 2, 3, 5, 6, 7, 8}, [&](int side) {
            const Cell near =
                glm::clamp(place + Cell(side % 3, side / 3) - 1, Cell(0), Cell(theirs.width, theirs.height) - 1);
            return areAlike(our, theirs.at(near.x, near.y));
        });
    }

    /// The share of what Tiled draws in which the two differ by more than rounding.
    double differenceFor(const std::string& file, const std::string& root, bool mayBeBeside = false) {
        const Bitmap theirs = tiledsPictureOf(file);
        const auto place = static_cast<int>(std::ranges::find(theirs.texels, kMark) - theirs.texels.begin());
        const Cell mark{place % theirs.width, place / theirs.width};
        const Bitmap ours = ourPictureOf(file, root, {theirs.width, theirs.height}, mark);
        int drawn = 0;
        int different = 0;
        const Texel* our = ours.texels.data();
        const Texel* their = theirs.texels.data();
        for (int index = 0, end = theirs.width * theirs.height; index < end; ++index) {
            drawn += their[index].a > 0 ? 1 : 0;
            if (!areAlike(our[index], their[index]) &&
                !(mayBeBeside && isBeside(our[index], theirs, {index % theirs.width, index / theirs.width}))) {
                ++different;
            }
        }
        // The mark itself is one.
        return (different - 1.0) / drawn;
    }

    /// A map of noise, with tall tiles that overlap, so that their order shows.
    double differenceForNoise(const std::string& attributes, std::uint32_t flagCount, const std::string& rest = "") {
        Random random(7, "noise");
        const auto below = [&random](float end) { return static_cast<std::uint32_t>(random.between(0, end)); };
        Bitmap sheet = Bitmap::filled(2 + 3 * 22, 2 + 2 * 30);
        for (int index = 0; index < std::ssize(sheet.texels); ++index) {
            const auto part = [&] { return static_cast<std::uint8_t>(50 * below(5)); };
            const bool isNew = index % 4 == 0 && index / sheet.width % 4 == 0;
            const Cell first = Cell(index % sheet.width, index / sheet.width) / 4 * 4;
            sheet.at(index % sheet.width, index / sheet.width) =
                isNew ? Texel{part(), part(), part(), 255} : sheet.at(first.x, first.y);
        }
        folder.write("noise.png", sheet.png());
        std::string csv;
        for (int index = 0; index < 42; ++index) {
            const std::uint32_t number = below(7);
            const std::uint32_t flags = below(static_cast<float>(flagCount));
            csv += fmt::format("{}{}", index > 0 ? "," : "", number | (flags & 7U) << 29U | (flags & 8U) << 25U);
        }
        const std::string name = fmt::format("noise{}.tmx", count++);
        folder.write(name, fmt::format(R"(<map width="7" height="6" tilewidth="16" tileheight="12" {}>
            <tileset firstgid="1" name="a" tilewidth="20" tileheight="28" margin="2" spacing="2">
            <tileoffset x="-3" y="2"/><image source="noise.png" trans="000000"/></tileset>
            <layer width="7" height="6"><data encoding="csv">{}</data></layer>{}</map>)",
                                       attributes, csv, rest));
        return differenceFor(folder.path(name), folder.path());
    }

    int count = 0;
};

TEST_F(Pictures, RealMapsLookAsInTiled) {
    WEFT_REQUIRE_CORPUS();
    for (const auto& [file, facts] : corpusFacts()) {
        // The forest's tiles are parts of an image, which Tiled 1.8 does not know.
        if (file.ends_with(".tmx") && stemOf(file) != "forest") {
            // These have objects at half pixels, where either of two texels is the nearest.
            const bool hasTies = stemOf(file) == "sandbox" || stemOf(file) == "orthogonal-outside";
            EXPECT_LE(differenceFor(corpusFolder() + '/' + file, corpusFolder() + "/tiled", hasTies),
                      hasTies ? 1e-5 : 0)
                << file;
        }
    }
}

TEST_F(Pictures, EachOrientationOrderAndFlipLooksAsInTiled) {
    std::vector<std::string> maps{"orientation='isometric'"};
    for (const char* order : {"right-down", "right-up", "left-down", "left-up"}) {
        maps.push_back(fmt::format("orientation='orthogonal' renderorder='{}'", order));
    }
    for (const char* stagger :
         {"'x' staggerindex='odd'", "'x' staggerindex='even'", "'y' staggerindex='odd'", "'y' staggerindex='even'"}) {
        maps.push_back(fmt::format("orientation='staggered' staggeraxis={}", stagger));
        maps.push_back(fmt::format("orientation='hexagonal' hexsidelength='6' staggeraxis={}", stagger));
    }
    for (const std::string& map : maps) {
        EXPECT_EQ(differenceForNoise(map, map.find("hex") != std::string::npos ? 1 : 8), 0) << map;
    }
    EXPECT_EQ(differenceForNoise(maps.back(), 16), 0);
}

TEST_F(Pictures, GroupsImageLayersAndAnchorsLookAsInTiled) {
    std::string rest =
        R"(<group offsetx="5" opacity="0.8" tintcolor="#ff80ff"><group offsety="-3" tintcolor="#ffff80">
        <imagelayer opacity="0.5" offsetx="9" repeaty="1"><image source="noise.png"/></imagelayer></group></group>
        <group visible="0"><imagelayer><image source="noise.png"/></imagelayer></group>)";
    int number = 100;
    for (const char* align : {"unspecified", "topleft", "center", "right", "bottom", "topright"}) {
        rest +=
            fmt::format(R"(<tileset firstgid="{}" name="{}" tilewidth="8" tileheight="12" objectalignment="{}">
            <tileoffset x="1" y="2"/><image source="noise.png"/></tileset><objectgroup>
            <object gid="{}" x="{}" y="24" width="16" height="24" rotation="90"/>
            <object gid="{}" x="{}" y="48" width="8" height="12"/></objectgroup>)",
                        number, align, align, number + 1, number / 100 * 12, 0x80000002U + number, number / 100 * 12);
        number += 100;
    }
    EXPECT_EQ(differenceForNoise("orientation='orthogonal'", 1, rest), 0);
    EXPECT_EQ(differenceForNoise("orientation='isometric'", 1, rest), 0);
}

} // namespace weft::testing
