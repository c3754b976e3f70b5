// However its files were saved, a game reads as the same game, or says why it cannot.
#include "farm_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/utf8.hpp>
#include <weft/graphics/sheet.hpp>
#include <weft/standard/headless_game.hpp>
#include <weft/steering/steering.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/weft_command.hpp>
#include <weft/tilemap/tilemaps.hpp>

#include <gmock/gmock.h>

#include <clocale>
#include <locale>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string replaced(std::string text, std::string_view old, std::string_view with) {
    for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + with.size())) {
        text.replace(at, old.size(), with);
    }
    return text;
}

/// Each character as one unit of `size` bytes. The farm has none that needs two.
std::string inUnits(std::string_view text, unsigned size, bool isBigEndian = false) {
    std::string bytes;
    while (!text.empty()) {
        const char32_t character = takeCharacter(text).value();
        for (unsigned byte = 0; byte < size; ++byte) {
            bytes += static_cast<char>(character >> (8 * (isBigEndian ? size - 1 - byte : byte)));
        }
    }
    return bytes;
}

class Farm {
public:
    using Form = std::function<std::string(const FarmFile&)>;

    explicit Farm(const Form& form = &FarmFile::clean, const std::string& name = "farm")
        : folder_(temporary_.path(name)) {
        for (const FarmFile& file : kFarmFiles) {
            write(file.path, form(file));
        }
        write("assets/tiles.png", Bitmap::filled(32, 16).png());
    }

    [[nodiscard]] const std::string& folder() const { return folder_; }
    void write(const std::string& path, std::string_view bytes) const { writeFile(folder_ + '/' + path, bytes); }
    [[nodiscard]] GameOptions options() const {
        return {.folder = folder_, .playerFolder = folder_ + "/player", .sink = {}};
    }

    /// Plays it, and compares what each file gave with what its clean text says.
    void expectCleanResult(const std::string& call = "Mäh 2.5") const {
        HeadlessGame game(options());
        game.world().load("urn:tiled-map:farm");
        if constexpr (WEFT_HAS_PYTHON) {
            game.world().spawn("Maid", {}, {.name = "Maid"});
        }
        game.play(readFile(folder_ + "/demo.input"));
        game.step(3);
        EXPECT_EQ(game.faults(), "");
        if constexpr (WEFT_HAS_PYTHON) {
            EXPECT_EQ(game.get<std::string>("Maid", "Call"), call);
        }
        expectSettingsAndNames(game);
        expectEntities(game);
        expectInput(game);
        expectSheetsAndSteering(game);
        expectMap(game);
        EXPECT_EQ(game.faults(), "");
    }

private:
    static void expectSettingsAndNames(HeadlessGame& game) {
        const Config& config = game.host().context().config();
        EXPECT_EQ(config.get("Game.Name"), "Café");
        EXPECT_EQ(config.get<double>("Game.StepRate"), 62.5);
        EXPECT_TRUE(config.get<bool>("Graphics.PixelArt"));
        for (const auto& [urn, path] : {std::pair("urn:süß", "cow.sheet"),
                                        {"urn:image:grün", "tiles.png"},
                                        {"urn:llid:5d0c7f52-3be1-4a86-9f17-c2a4e80b6d39", "Kühe.btree"}}) {
            const AssetInfo* asset = game.service<Assets>().web().find(urn);
            EXPECT_EQ(asset != nullptr ? asset->path : "", path);
        }
    }

    static void expectEntities(HeadlessGame& game) {
        EXPECT_EQ(game.get<std::string>("Zoë", "Call"), "Müh");
        EXPECT_EQ(game.get<float>("Zoë", "Milk"), 2.5F);
        EXPECT_EQ(game.get<std::uint32_t>("Zoë", "Hairs"), 4'000'000U);
        EXPECT_TRUE(game.get<bool>("Zoë", "IsTame"));
        EXPECT_EQ(game.get<Vec3>("Zoë", "Position"), Vec3(1.5F, -2, 0));
        EXPECT_THAT(game.world().members("Höfe"), ElementsAre(game.entity("Zoë")));
        EXPECT_FALSE(game.get<bool>("Kalb", "IsTame"));
        EXPECT_EQ(game.get<Entity>("Kalb", "Parent"), game.entity("Zoë"));
        EXPECT_EQ(game.get<float>("Kalb", "Milk"), 7.5F) << "its tree sets this";
    }

    static void expectInput(HeadlessGame& game) {
        const Input& input = game.service<Input>();
        EXPECT_TRUE(input.pressed("Grüß")) << "by the saved binding";
        EXPECT_EQ(input.value("Trot").x, 0.25F);
        EXPECT_EQ(input.pointer(), Vec2(2.5F, 3));
        EXPECT_EQ(input.typed(), "é");
    }

    static void expectSheetsAndSteering(HeadlessGame& game) {
        Assets& assets = game.service<Assets>();
        for (const auto& [urn, seconds] :
             {std::pair("urn:sprite-sheet:cow", std::vector{0.25, 0.25}), {"urn:json:calf", {0.125, 0.08}}}) {
            const Asset<Sheet> sheet = assets.load<Sheet>(urn);
            ASSERT_TRUE(sheet) << urn;
            const Clip& clip = sheet->clips.at("käuen");
            EXPECT_THAT(clip.frames, ElementsAre(1, 0)) << urn;
            EXPECT_EQ(clip.seconds, seconds) << urn;
            EXPECT_EQ(clip.mode, Clip::Mode::Once) << urn;
        }
        const Asset<Steering> steering = assets.load<Steering>("urn:steering:Herd");
        ASSERT_TRUE(steering);
        const Desire& desire = steering->desires.at(0);
        EXPECT_EQ(steering->maxForce, 12.5F);
        EXPECT_EQ(desire.weight, 0.5F);
        EXPECT_TRUE(desire.isInverse);
        EXPECT_EQ(desire.points.at(0).entity, "Zoë");
        EXPECT_EQ(desire.points.at(1).position, Vec3(1.5F, 2, 0));
    }

    static void expectMap(HeadlessGame& game) {
        const Tilemaps& maps = game.service<Tilemaps>();
        const Entity layer = maps.layer("Grün");
        const TileInfo* tile = maps.infoOf(layer, maps.tileAt(layer, {1, 0}));
        ASSERT_NE(tile, nullptr);
        EXPECT_EQ(tile->tileset, "Wiese ü");
        EXPECT_EQ(tile->get<float>("Wet"), 0.75F);
        EXPECT_EQ(game.get<ColorA>("Grün", "Tint").a, 0.5F);
        EXPECT_EQ(game.get<std::string>("Grün", "Blend"), "add");
        EXPECT_FALSE(game.get<bool>("Grün", "IsVisible"));
        EXPECT_EQ(game.get<float>("Rosé", "Milk"), 3.5F);
        EXPECT_EQ(game.get<Vec3>("Rosé", "Position"), Vec3(4.5F, -8, 0));
    }

    TemporaryFolder temporary_;
    std::string folder_;
};

TEST(SavedForms, EveryFormatReadsAlikeInEachEncodingAndWithAnyLineEnds) {
    using Text = const std::string&;
    const std::vector<std::pair<std::string, std::function<std::string(Text)>>> forms{
        {"as it is", [](Text text) { return text; }},
        {"a byte-order mark", [](Text text) { return "\uFEFF" + text; }},
        {"CRLF", [](Text text) { return replaced(text, "\n", "\r\n"); }},
        {"CR", [](Text text) { return replaced(text, "\n", "\r"); }},
        {"CRLF converted twice", [](Text text) { return replaced(text, "\n", "\r\r\n"); }},
        {"Notepad's Unicode", [](Text text) { return inUnits("\uFEFF" + replaced(text, "\n", "\r\n"), 2); }},
        {"UTF-16BE", [](Text text) { return inUnits("\uFEFF" + text, 2, true); }},
        {"UTF-32", [](Text text) { return inUnits("\uFEFF" + text, 4); }},
        {"empty lines", [](Text text) { return "\n\n" + replaced(text, "\n", "\n \t\n\n"); }},
        {"spaces after each line", [](Text text) { return replaced(text, "\n", " \t \n"); }},
        {"no last line end", [](Text text) { return std::string(trim(text)); }},
        {"DOS's end mark", [](Text text) { return text + '\x1A'; }},
    };
    for (const auto& each : forms) {
        SCOPED_TRACE(each.first);
        EXPECT_EQ(
            errorOf([&] { Farm([&](const FarmFile& file) { return each.second(file.clean); }).expectCleanResult(); }),
            "");
    }
}

TEST(SavedForms, EveryFormatTakesOtherCasesStraySpacesAndOtherSpellings) {
    for (const FarmFile& careless : kFarmFiles) {
        SCOPED_TRACE(careless.path);
        const Farm farm;
        farm.write(careless.path, careless.careless);
        EXPECT_EQ(errorOf([&] { farm.expectCleanResult(); }), "");
    }
}

TEST(SavedForms, TheGamesFolderMayHaveAnyName) {
    for (const char* name : {"My Games/новая ферма (2)", "農場 ; #1 100% $(x) [a]*", " M\xFCh's "}) {
        SCOPED_TRACE(name);
        Farm(&FarmFile::clean, name).expectCleanResult();
    }
}

// NOLINTBEGIN(concurrency-mt-unsafe): it plays a program that sets the locale before it starts any thread.
TEST(SavedForms, AProgramWithAGermanLocaleReadsAndWritesTheSame) {
    const Farm farm;
    const auto written = [&farm] {
        HeadlessGame game(farm.options());
        game.step();
        return game.world().capture(game.world().mainWorld()).xml() + game.host().stateJson();
    };
    const std::string inPlainLocale = written();
    EXPECT_THAT(inPlainLocale, HasSubstr("1.5, -2, 0"));

    const TemporaryFolder locales;
    const Outcome made = run({{"/usr/bin/localedef", "-i", "de_DE", "-f", "ISO-8859-1", locales.path("de_DE")}});
    ASSERT_EQ(made.status, 0) << made.err;
    ::setenv("LOCPATH", locales.path().c_str(), 1);
    const Registration restore([old = std::locale::global(std::locale("de_DE"))] {
        std::locale::global(old);
        ::unsetenv("LOCPATH");
    });
    ASSERT_STREQ(std::localeconv()->decimal_point, ",");

    farm.expectCleanResult();
    Farm(&FarmFile::careless).expectCleanResult();
    EXPECT_EQ(written(), inPlainLocale);
    Command command = weftCommand(farm.folder(), {"run", "--headless", "--steps", "1", "--state", "-"});
    command.environment.emplace_back("LC_ALL=de_DE");
    EXPECT_EQ(propertiesIn(Json::parse(run(command).out), "Zoë").at("Position"), Json({1.5, -2, 0}));
}
// NOLINTEND(concurrency-mt-unsafe)

#if WEFT_HAS_PYTHON
TEST(SavedForms, AScriptIsReadInTheEncodingThatItDeclares) {
    const Farm farm;
    farm.write("assets/milker.py", "# coding: cp1251\n" + replaced(kFarmFiles.back().clean, "Mäh", "\xCC\xF3"));
    farm.expectCleanResult("Му 2.5");
    const Farm western;
    western.write("assets/milker.py", "# coding: latin-1\n" + replaced(kFarmFiles.back().clean, "ä", "\xE4"));
    western.expectCleanResult();
}
#endif

TEST(SavedForms, WhatCouldMeanTwoThingsGetsAMessageWithItsLineAndCause) {
    const std::string comma = "decimals follow a point, never a comma";
    const std::vector<std::array<std::string, 5>> cases{
        {"Config.ini", "62.5", "62,5", ":6: error", comma},
        {"Config.ini", "True", "Wahr", ":8: error", "True or False"},
        {"Config.ini", "Café", "\xD4\xE5\xF0\xEC\xE0", ":4: error", "save it as UTF-8"},
        {"assets/Cow.flat", "2.5", "2,5", ":6: error", comma},
        {"assets/Cow.flat", "4000000", "4.000", ":7: error", "this may be thousands"},
        {"assets/Cow.flat", "4000000", "4,000,000", ":7: error", "thousands have no mark"},
        {"assets/Yard.xblock", "1.5, -2, 0", "1,5, -2", ":4: error", comma},
        {"assets/Yard.xblock", R"(Position" value="1.5, -2, 0)", R"(Tint" value="255, 128, 0)", ":4: error",
         "divide them by 255"},
        {"assets/Yard.xblock", "Kalb", "K\xE4lbchen", ":7: error", "cannot be read as UTF-8"},
        {"assets/Keys.actionmap", "2.5", "2,5", ":3: error", comma},
        {"assets/cow.sheet", "0.25", "0,25", ":2: error", comma},
        {"assets/Herd.steering", "1.5, 2, 0", "1,5, 2", ":4: error", comma},
        {"assets/Kühe.btree", "_autoremap", "_skipif", ":5: error", "holds a script"},
        {"assets/farm.tmx", "4.5", "4,5", ":9: error", comma},
        {"assets/asset-ids.tsv", "\t0", ";0", ":3: error", "an id and a tab"},
    };
    for (const auto& each : cases) {
        const auto& [path, old, with, place, cause] = each;
        const Farm farm([&each](const FarmFile& file) {
            return file.path == each[0] ? replaced(file.clean, each[1], each[2]) : file.clean;
        });
        EXPECT_THAT(split(runWeft(farm.folder(), {"check"}).err, "\n"),
                    ::testing::Contains(::testing::AllOf(HasSubstr(path + place), HasSubstr(cause))))
            << with;
    }
}

} // namespace
} // namespace weft::testing
