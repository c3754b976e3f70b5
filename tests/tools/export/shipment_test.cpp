// What a pack carries, and so an export.
#include "bare_game.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/export/pack_game.hpp>
#include <weft/standard/standard.hpp>
#include <weft/world/checks.hpp>

namespace weft::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

/// A type of a game's own, which lists no references.
struct Speech {
    static constexpr std::string_view kAssetKind = "speech";
    static std::optional<Speech> load(const Source& /*source*/, Diagnostics& /*diagnostics*/) { return Speech(); }
    void describe(StateVisitor& /*visitor*/) const {}
};

const std::string kPrivateKey = "-----BEGIN OPENSSH PRIVATE KEY-----\nAAAA\n";

} // namespace

struct Carrying : BareGame {
    /// Packs the game, and gives the paths in the pack but for the first world's.
    std::vector<std::string> packed(bool listsAll = false) {
        Game game({.folder = home.path("game"), .hostFolder = WEFT_BINARY_FOLDER "/bin", .sink = {}});
        addStandardPlugins(game);
        game.addPlugin("mine", plugin);
        const bool isPacked = packGame(game, {home.path("game.zip"), listsAll}).has_value();
        said = game.diagnostics().text();
        if (!isPacked) {
            return {"refused"};
        }
        const AssetWeb web({{home.path("game.zip")}}, home.path(), game.diagnostics());
        std::vector<std::string> paths;
        std::ranges::transform(web.assets(), std::back_inserter(paths), &AssetInfo::path);
        std::erase(paths, "Yard.xblock");
        return paths;
    }
    void putAll(std::initializer_list<const char*> paths) const {
        std::ranges::for_each(paths, [this](const char* path) { put(path, "1"); });
    }
    void declare(const std::vector<std::string>& urns) {
        plugin = [urns](Registry& registry) {
            std::ranges::for_each(urns, [&](const std::string& urn) { addReference(registry, urn); });
        };
    }

    std::function<void(Registry&)> plugin = [](Registry& /*registry*/) {};
    std::string said;
};

struct CarryingScripts : Carrying {
    void SetUp() override {
        if (!hasPython()) {
            GTEST_SKIP() << "this build has no Python";
        }
    }
    void script(const std::string& text) const {
        put("main.py", "import importlib, weft\nclass Main(weft.Behavior): pass\n" + text);
    }
};

TEST_F(Carrying, WhatLoadsGoesAndTheRestIsNamedWithItsReasonAndTheWayIn) {
    for (const char* image : {"art/notes.png", "art/secret.png", "ui/build/hammer.png", "hero.png"}) {
        paint(image);
    }
    put("hero.json", R"({"meta": {"image": "hero.png"}, "frames": [{"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}]})");
    putAll({"signing.pem", "steam_credentials.txt", "game.cpp", "CMakeLists.txt", "art/hero.psd", "TODO.txt",
            "build/log.txt", "plan.md", "scores.json", "layout.xml", "tool.ini", "backup.zip"});
    EXPECT_THAT(packed(), UnorderedElementsAre("art/notes.png", "art/secret.png", "ui/build/hammer.png", "hero.png",
                                               "hero.json"));
    EXPECT_THAT(said,
                HasSubstr("left out as keys or credentials: signing.pem, steam_credentials.txt; to carry one, write "
                          "Include = PATH under [Export]"));
    for (const char* line : {"as sources: CMakeLists.txt, game.cpp;", "as working art: art/hero.psd;",
                             "as notes: TODO.txt;", "as part of a build or an export: build/log.txt;",
                             "refers to them: backup.zip, layout.xml, plan.md, scores.json, tool.ini;"}) {
        EXPECT_THAT(said, HasSubstr(line));
    }
}

TEST_F(Carrying, AFolderThatABuildOrAnExportMadeStaysUnlessItIsNamed) {
    for (const char* folder : {"build", "out/debug", "venv", "web/node_modules", "dist"}) {
        paint(std::string(folder) + "/assets/stale.png");
    }
    putAll({"out/debug/CMakeCache.txt", "venv/pyvenv.cfg", "dist/bin/weft", "CMakeCache.txt"});
    paint("build/atlas.png");
    paint("build/made/tiles.png");
    paint("hero.png");
    sh("ln -s ../build/assets/stale.png web/fresh.png");
    declare({"urn:image", "urn:image:atlas"});
    configure("[AssetWeb]\nPath = .\nPath = build/made\n");
    EXPECT_THAT(packed(), UnorderedElementsAre("hero.png", "build/atlas.png", "tiles.png"));
    EXPECT_THAT(said, AllOf(HasSubstr("left out as a build folder: out/debug/; to carry"), HasSubstr("Python: venv/"),
                            HasSubstr("dist/assets/stale.png"), HasSubstr("web/fresh.png")));
}

TEST_F(Carrying, DataGoesIfAnythingThatGoesRefersToIt) {
    put("Sign.flat", "<model><property name='A' type='AssetID' value='urn:text:notes'/>"
                     "<property name='B' type='String' value='urn:xml:by string'/>"
                     "<property name='C' type='AssetID' value='urn:hero'/></model>");
    paint("hero.png");
    putAll({"notes.txt", "by string.xml", "hero.psd", "hero.txt", "by_setting.csv", "second.txt", "third.txt",
            "by_model.txt"});
    put("index.json", R"({"next": "urn:text:second"})");
    put("draft.json", R"({"next": "urn:text:third"})");
    configure("[Story]\nFirst = urn:by_setting\n");
    plugin = [](Registry& registry) {
        addReference(registry, "urn:json:index");
        registry.add(BuiltInModel{"Own", "<model><property name='A' type='AssetID' value='urn:by_model'/></model>"});
    };
    EXPECT_THAT(packed(), UnorderedElementsAre("Sign.flat", "notes.txt", "by string.xml", "hero.png", "by_setting.csv",
                                               "index.json", "second.txt", "by_model.txt"));
}

TEST_F(Carrying, ATagBringsItsMatchesButNothingPrivate) {
    put("asset-web-config/PathTagger.ini", "[PathTagger.Tags]\nlevels = Level\n");
    putAll({"levels/1.dat", "levels/secret_room.txt", "levels/1.psd", "levels/make.sh", "levels/My Notes 2.txt",
            "levels/apiKey.json", "other.dat"});
    put("levels/deploy.txt", kPrivateKey);
    declare({"urn:Level"});
    EXPECT_THAT(packed(), UnorderedElementsAre("levels/1.dat", "levels/secret_room.txt"));
    EXPECT_THAT(said,
                HasSubstr("carried since urn:Level may mean them: levels/1.dat, levels/secret_room.txt; to hold"));
}

TEST_F(Carrying, AGamesOwnKindsGoWithNoReference) {
    put("asset-web-config/MimeTagger.ini", "key = text/speech\nsng = game/song\npsd = art/layers\nini = text/ini\n");
    putAll({"wave.key", "tune.sng", "tune.psd", "tool.ini"});
    put("server.key", kPrivateKey);
    plugin = [](Registry& registry) { registry.add(AssetType::of("speech", Speech::load)); };
    EXPECT_THAT(packed(), UnorderedElementsAre("wave.key", "tune.sng"));
}

TEST_F(Carrying, JsonAndXmlGoIfTheirContentMakesThemAMapOrATree) {
    put("cave.json", R"({"type": "map", "tiledversion": "1.10", "orientation": "orthogonal", "width": 1, "height": 1,
                         "tilewidth": 8, "tileheight": 8, "layers": [], "tilesets": []})");
    put("guard.xml", "<root BTCPP_format='4'><BehaviorTree ID='Main'><AlwaysSuccess/></BehaviorTree></root>");
    put("pom.xml", "<project/>");
    put("launch.json", "{}");
    EXPECT_THAT(packed(), UnorderedElementsAre("cave.json", "guard.xml"));
}

TEST_F(Carrying, ALicenceGoesWithWhatItLiesBesideOrAbove) {
    putAll({"LICENSE", "fonts/Sans.ttf", "fonts/OFL.txt", "fonts/Sans Font License.txt", "fonts/README.txt",
            "vendor/LICENSE.txt", "editor_license.txt", "fonts/license.key"});
    EXPECT_THAT(packed(),
                UnorderedElementsAre("LICENSE", "fonts/Sans.ttf", "fonts/OFL.txt", "fonts/Sans Font License.txt"));
}

TEST_F(Carrying, ALinkHidesNothingPrivateAndStillBringsArt) {
    home.write("shared/tree.png", bitmapOf({"w"}).png());
    for (const char* path : {"shared/tree.psd", "shared/signing.pem", ".config/hosts.txt", "vault/blob", "game.cpp"}) {
        home.write(path, "private");
    }
    sh("ln -s ../shared art; ln -s ../shared/signing.pem a.png; ln -s ../vault/blob b.png; ln -s ../game.cpp c.txt;"
       "ln -s ../.config/hosts.txt intro.txt; ln -s ../shared/signing.pem LICENSE");
    declare({"urn:text", "urn:tree"});
    EXPECT_THAT(packed(), UnorderedElementsAre("art/tree.png"));
    EXPECT_THAT(said, HasSubstr("carried through links from outside the roots: art/tree.png"));

    declare({"urn:text:intro"});
    EXPECT_THAT(packed(), UnorderedElementsAre("refused"));
    EXPECT_THAT(said, HasSubstr("this needs intro.txt, which links to what seems a private file, .config/hosts.txt"));
    configure("[Export]\nInclude = intro.txt\n");
    EXPECT_THAT(packed(), UnorderedElementsAre("art/tree.png", "intro.txt"));
}

TEST_F(Carrying, IncludeAddsFilesButAKeyOnlyByItsName) {
    putAll({"data/a.bin", "data/server.pem", "data/public.pem", "story.txt", "build/log.txt", "credentials.txt",
            "src/game.cpp", "data/later.bin"});
    configure("[Export]\nInclude = data\nInclude = data\\Public.pem\nInclude = *.txt\nInclude = $(SourceBaseDir)/src\n"
              "Include = dtaa\nExclude = later.*\n");
    EXPECT_THAT(packed(), UnorderedElementsAre("data/a.bin", "data/public.pem", "story.txt", "src/game.cpp"));
    EXPECT_THAT(said, HasSubstr("Config.ini:9: warning: Export.Include = dtaa matches no asset"));
}

TEST_F(Carrying, ExcludeHoldsBackWhatLoadsUnlessTheGameNeedsIt) {
    paint("assets/dlc/boss.png");
    put("assets/Yard.xblock", "<game/>");
    put("assets/Boss.flat", "<model><mixin name='Sprite'/>\n<property name='Image' value='urn:image:boss'/></model>");
    configure("[AssetWeb]\nPath = assets\n[Export]\nExclude = assets/dlc\n");
    EXPECT_THAT(packed(), UnorderedElementsAre("refused"));
    EXPECT_THAT(said, HasSubstr("Boss.flat:2: error: this needs dlc/boss.png, which [Export] Exclude holds back"));
    configure("[AssetWeb]\nPath = assets\n[Export]\nExclude = dlc\nExclude = Boss.flat\n");
    EXPECT_THAT(packed(), IsEmpty());
}

TEST_F(Carrying, NothingInAPackNamesWhatWasLeftOut) {
    paint("sequel/dragon.png");
    paint("ui/bar.png");
    put("asset-web-config/PathTagger.ini", "; hides the dragon\n[PathTagger.Ignore]\n=dragon_plans\n"
                                           "[PathTagger.Tags]\nsequel/dragon.png = Boss\nui/** = Hud ; no dragon\n");
    put("asset-web-metadata/a.nt", "<a> <http://emergent.net/aweb/1.0/relpath> \"/sequel/dragon.png\".\n"
                                   "<b> <http://emergent.net/aweb/1.0/relpath> \"/ui/bar.png\".\n");
    configure("[Export]\nExclude = sequel\n");
    sh("weft assets scan; grep -q dragon asset-ids.tsv");
    EXPECT_THAT(packed(), UnorderedElementsAre("ui/bar.png"));
    for (const char* own : {"asset-ids.tsv", "asset-web-config/PathTagger.ini", "asset-web-metadata/assets.nt"}) {
        EXPECT_THAT(readAssetFile(home.path("game.zip/") + own), AllOf(HasSubstr("ui/"), Not(HasSubstr("dragon"))));
    }
}

TEST_F(Carrying, LongListsAreShortenedUnlessAllAreAskedFor) {
    for (int number = 10; number < 35; ++number) {
        put(std::to_string(number) + ".dat");
        put("build/" + std::to_string(number) + ".o");
    }
    packed();
    EXPECT_THAT(said, AllOf(HasSubstr("25 files in build/;"), HasSubstr("29.dat and 5 more, which --list-all names")));
    packed(true);
    EXPECT_THAT(said, AllOf(HasSubstr("build/34.o;"), HasSubstr("34.dat;")));
}

TEST_F(Carrying, APluginThatIsMissingStopsAPackOnlyIfItMightReferToSomething) {
    configure("Plugins = unbuilt\n");
    sh("weft pack ../game.zip");
    put("story.txt");
    expectRefusal("weft pack ../game.zip", "error: there is no plugin unbuilt");
}

TEST_F(CarryingScripts, ThoseThatRunGoWithTheirImportsAndVariantsAndToolsStay) {
    put("asset-web-config/PathTagger.ini", "[PathTagger.Variants]\n=fr\n");
    script("import rules, secrets");
    put("rules.py", "STORY = 'urn:text:story'");
    put("rules.fr.py", "import grammar");
    put("tools/upload.py", "import account, rules\nPLAN = 'urn:text:plan'");
    putAll({"grammar.py", "secrets.py", "account.py", "story.txt", "story.fr.txt", "plan.txt"});
    EXPECT_THAT(packed(),
                UnorderedElementsAre("main.py", "rules.py", "rules.fr.py", "grammar.py", "story.txt", "story.fr.txt"));
}

TEST_F(CarryingScripts, AComputedNameBringsWhatItCouldMatchHoweverItIsWritten) {
    putAll({"page1.txt", "page2.txt", "page1.psd", "plan.txt"});
    for (const char* urn :
         {"f'urn:text:page{n}'", "'urn:text:page' + str(n)", "'urn:text:page%d' % n", "'urn:text:page{}'.format(n)",
          "'urn:text:page{0:02}'", "f'urn:page{n}'", "'urn:' + kind + ':page' + n", "f'URN:{kind}:PAGE{n}'"}) {
        script(std::string("def read(kind, n): return ") + urn);
        EXPECT_THAT(packed(), UnorderedElementsAre("main.py", "page1.txt", "page2.txt")) << urn;
    }
    EXPECT_EQ(attempt("weft check --unused").out, "main.py\nplan.txt\n");
    script("def is_urn(text):\n    'urn:text:'\n    return text.startswith('urn:')");
    EXPECT_THAT(packed(), UnorderedElementsAre("main.py"));
}

TEST_F(CarryingScripts, AnOpenNameBringsNothingPrivateUnlessItSaysSo) {
    putAll({"intro.txt", "notes_1.txt", "TODO.txt", "steam_credentials.txt", "CMakeLists.txt", "build/log.txt",
            "tool.py", "dump.sql"});
    for (const char* urn : {"f'urn:text:{n}'", "'urn:text:'", "'urn:' + n", "weft.assets.find_all('urn:text')"}) {
        script(std::string("def read(n): return ") + urn);
        EXPECT_THAT(packed(), UnorderedElementsAre("main.py", "intro.txt")) << urn;
    }
    script("def read(n): return f'urn:text:notes_{n}'");
    EXPECT_THAT(packed(), UnorderedElementsAre("main.py", "notes_1.txt"));
}

} // namespace weft::testing
