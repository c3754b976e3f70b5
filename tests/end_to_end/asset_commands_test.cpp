#include <weft/core/files.hpp>
#include <weft/testing/corpus.hpp>
#include <weft/testing/process.hpp>

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include <csignal>
#include <filesystem>

namespace weft::testing {

class AssetCommands : public ::testing::Test {
protected:
    AssetCommands() {
        game.write("Config.ini", "[AssetWeb]\nPath = media\n");
        game.write("media/hero.png", "hero");
    }

    [[nodiscard]] Command command(std::vector<std::string> arguments) const {
        arguments.insert(arguments.begin(), WEFT_BINARY_FOLDER "/bin/weft");
        return {arguments, game.path(), {"WEFT_PLUGINS_PATH"}};
    }

    [[nodiscard]] Outcome tool(const std::vector<std::string>& arguments) const { return run(command(arguments)); }

    [[nodiscard]] nlohmann::json llidOf(const std::string& urn) const {
        return nlohmann::json::parse(tool({"resolve", urn, "--json"}).out).at(0).at("llid");
    }

    /// Scans, and gives the id of hero.png.
    [[nodiscard]] std::string recordHero() const {
        EXPECT_EQ(tool({"assets", "scan"}).status, 0);
        return llidOf("urn:hero");
    }

    void move(const std::string& from, const std::string& to) const {
        std::filesystem::create_directories(folderOf(game.path(to)));
        std::filesystem::rename(game.path(from), game.path(to));
    }

    TemporaryFolder game;
};

TEST_F(AssetCommands, OnlyScanGivesIdsAndItIsSilentWhenNothingChanged) {
    EXPECT_TRUE(llidOf("urn:hero").is_null());
    EXPECT_THAT(listFolder(game.path("media")), ::testing::ElementsAre("hero.png"));
    const Outcome first = tool({"assets", "scan"});
    EXPECT_EQ(first.out, llidOf("urn:hero").get<std::string>() + " added hero.png\n");
    const Outcome second = tool({"assets", "scan"});
    EXPECT_EQ(first.status + second.status, 0);
    EXPECT_EQ(first.err + second.out + second.err, "");
}

TEST_F(AssetCommands, ARenamedAssetResolvesByItsIdAndWithAWarningByItsOldName) {
    const std::string id = recordHero();
    move("media/hero.png", "media/art/knight.png");
    EXPECT_EQ(tool({"resolve", "urn:llid:" + id}).out, "art/knight.png\n");
    const Outcome byOldName = tool({"resolve", "urn:image:hero"});
    EXPECT_EQ(byOldName.status, 0);
    EXPECT_EQ(byOldName.out, "art/knight.png\n");
    EXPECT_THAT(byOldName.err, ::testing::HasSubstr("warning: urn:image:hero uses an old name"));
}

TEST_F(AssetCommands, TheCommandThatAnAmbiguityNamesSettlesIt) {
    const std::string id = recordHero();
    move("media/hero.png", "media/a.png");
    game.write("media/b.png", "hero");
    const Outcome ambiguous = tool({"assets", "scan"});
    EXPECT_EQ(ambiguous.status, 1);
    EXPECT_THAT(ambiguous.err, ::testing::HasSubstr("`weft assets scan --assign " + id + "=a.png`"));
    EXPECT_EQ(tool({"assets", "scan", "--assign", id + "=a.png"}).status, 0);
    EXPECT_EQ(llidOf("urn:a"), id);

    EXPECT_EQ(tool({"assets", "scan", "--assign", id + "=media/b.png"}).status, 0);
    EXPECT_EQ(llidOf("urn:b"), id);
    EXPECT_EQ(tool({"assets", "scan", "--forget", id}).status, 0);
    EXPECT_EQ(tool({"resolve", "urn:llid:" + id}).status, 1);
}

TEST_F(AssetCommands, WrongUsageIsStatusTwo) {
    EXPECT_EQ(tool({"assets"}).status, 2);
    EXPECT_EQ(tool({"assets", "scan", "--assign", "hero.png"}).status, 2);
    EXPECT_EQ(tool({"assets", "scan", "--forget", "12"}).status, 2);
    EXPECT_EQ(tool({"pack"}).status, 2);
}

TEST_F(AssetCommands, ADamagedRecordStopsScanAndPack) {
    game.write("media/asset-ids.tsv", "weft-asset-ids\t1\nnonsense\n");
    for (const Outcome& outcome : {tool({"assets", "scan"}), tool({"pack", "game.zip"})}) {
        EXPECT_EQ(outcome.status, 1);
        EXPECT_THAT(outcome.err, ::testing::StartsWith("media/asset-ids.tsv:2: error"));
    }
    EXPECT_EQ(game.read("media/asset-ids.tsv"), "weft-asset-ids\t1\nnonsense\n");
    EXPECT_FALSE(isFile(game.path("game.zip")));
}

TEST_F(AssetCommands, WriteNothingWhileTheSettingsAreFaulty) {
    game.write("Config.ini", "[AssetWeb]\nPath media\n");
    EXPECT_EQ(tool({"assets", "scan"}).status, 1);
    EXPECT_EQ(tool({"pack", "game.zip"}).status, 1);
    EXPECT_THAT(listFolder(game.path()), ::testing::ElementsAre("Config.ini", "media"));
}

TEST_F(AssetCommands, WatchKeepsAnIdThroughARenameAndAnEditUntilInterrupted) {
    const std::string id = recordHero();
    Process watch(command({"assets", "watch"}));
    const auto prints = [&watch](const std::string& text) {
        return eventually([&] { return (watch.out() + watch.err()).find(text) != std::string::npos; });
    };
    ASSERT_TRUE(prints("watching"));
    move("media/hero.png", "media/art/knight.png");
    ASSERT_TRUE(prints("moved"));
    game.write("media/art/knight.png", "redrawn");
    ASSERT_TRUE(prints("edited"));
    watch.signal(SIGINT);
    const Outcome outcome = watch.wait();
    EXPECT_EQ(outcome.status, 0);
    EXPECT_EQ(outcome.out, id + " moved hero.png -> art/knight.png\n" + id + " edited art/knight.png\n");
}

TEST_F(AssetCommands, APackResolvesAsItsFolderDoesAndIsTheSameInEveryTimeZone) {
    const std::string id = recordHero();
    game.write("media/notes/a.txt", "a");
    game.write("Config.ini", "[AssetWeb]\nPath = media\n[Export]\nInclude = notes\n");
    for (const std::string zone : {"EAST-13", "WEST+11"}) {
        Command pack = command({"pack", zone + ".zip"});
        pack.environment.push_back("TZ=" + zone);
        EXPECT_EQ(run(pack).out, "packed 2 assets into " + zone + ".zip\n");
    }
    EXPECT_EQ(game.read("EAST-13.zip"), game.read("WEST+11.zip"));
    for (const std::string& urn : {"urn:llid:" + id, std::string("urn:text")}) {
        const Outcome packed = tool({"resolve", urn, "--json", "--set", "AssetWeb.Path=EAST-13.zip"});
        EXPECT_EQ(packed.status, 0);
        EXPECT_EQ(packed.out, tool({"resolve", urn, "--json"}).out);
    }
}

TEST_F(AssetCommands, ShowReadsInsideAPackByUrnOrByPath) {
    game.write("media/graph.nt", "<a> <b> \"c\".\n<a> <b> \"d\".\n");
    ASSERT_EQ(tool({"pack", "game.zip"}).status, 0);
    Command fromElsewhere = command({"-C", game.path(), "show", "game.zip/graph.nt", "--json"});
    fromElsewhere.folder = game.path("media");
    for (const Outcome& shown : {tool({"show", "urn:graph", "--json", "--set", "AssetWeb.Path=game.zip"}),
                                 tool({"show", "game.zip/graph.nt", "--json"}), run(fromElsewhere)}) {
        EXPECT_EQ(nlohmann::json::parse(shown.out).at("counts").dump(), R"({"assets":1,"triples":2})") << shown.err;
    }
    EXPECT_EQ(tool({"show", "game.zip/absent.txt"}).status, 1);
}

TEST_F(AssetCommands, HelloWorldPlaysFromAPackAsFromItsFolder) {
    ASSERT_EQ(tool({"-C", WEFT_SOURCE_FOLDER, "pack", "game.zip"}).status, 0);
    std::vector<std::string> play{"-C", WEFT_SOURCE_FOLDER, "run", "--headless", "--steps", "60", "--state", "-"};
    const Outcome fromFolder = tool(play);
    play.insert(play.end(), {"--set", "AssetWeb.Path=" + game.path("game.zip")});
    const Outcome fromPack = tool(play);
    EXPECT_EQ(fromPack.status, 0) << fromPack.err;
    EXPECT_THAT(fromPack.out, ::testing::HasSubstr("Jack"));
    EXPECT_EQ(fromPack.out, fromFolder.out);
}

TEST_F(AssetCommands, ShowCountsTheMetadataOfTheCorpus) {
    WEFT_REQUIRE_CORPUS();
    int shown = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        if (extensionOf(file) == "nt" && facts.contains("assets")) {
            const auto counts =
                nlohmann::json::parse(tool({"show", corpusFolder() + '/' + file, "--json"}).out).at("counts");
            EXPECT_EQ(counts.at("triples").dump(), facts.at("triples"));
            EXPECT_EQ(counts.at("assets").dump(), facts.at("assets"));
            ++shown;
        }
    }
    EXPECT_GT(shown, 0);
}

} // namespace weft::testing
