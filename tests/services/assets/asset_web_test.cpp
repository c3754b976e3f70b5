#include "game_folder.hpp"

#include <random>

namespace weft::testing {

using Resolving = GameFolder;

TEST_F(Resolving, MatchesWhenEachSpecifierIsATagOrTheNameInAnyOrderAndCase) {
    add({"art/Hero.png", "art/tree.bmp", "models/hero.flat", "README"});
    EXPECT_THAT(paths("urn:hero"), ElementsAre("art/Hero.png", "models/hero.flat"));
    EXPECT_THAT(paths("urn:image"), ElementsAre("art/Hero.png", "art/tree.bmp"));
    EXPECT_THAT(paths("urn:HERO:Png:image"), ElementsAre("art/Hero.png"));
    EXPECT_THAT(paths("urn:readme"), ElementsAre("README"));
    EXPECT_THAT(paths("urn:hero:tree"), IsEmpty());
    EXPECT_THAT(paths("urn:art"), IsEmpty());
}

TEST_F(Resolving, AgreesWithAPlainSearchOfEveryFile) {
    const Strings names{
        "a", "A", "png", "image", "a_long_name_with_a_shared_start_1", "a_long_name_with_a_shared_start_2"};
    const Strings extensions{"png", "bmp", "txt"};
    const std::vector<Strings> tags{{"image", "png"}, {"image", "bmp-image"}, {"text", "plain"}};
    std::mt19937 random(2);
    std::map<std::string, Strings> wordsByPath;
    for (int count = 0; count < 60; ++count) {
        const std::string& name = names[random() % names.size()];
        const std::size_t type = random() % tags.size();
        const std::string path = std::to_string(random() % 5) + '/' + name + '.' + extensions[type];
        wordsByPath[path] = {name == "A" ? "a" : name, tags[type][0], tags[type][1]};
        add({path});
    }
    const Strings words{"a", "png", "image", "text", "bmp-image", names[4], names[5], "nothing"};
    for (const std::string& first : words) {
        for (const std::string& second : words) {
            Strings expected;
            for (const auto& [path, own] : wordsByPath) {
                const bool fitsBoth = std::ranges::count(own, first) > 0 && std::ranges::count(own, second) > 0;
                const bool repeatsTag = first == second && std::ranges::any_of(tags, [&](const Strings& pair) {
                                            return std::ranges::count(pair, first) > 0;
                                        });
                if (repeatsTag ? std::ranges::count(own, first) == 2 : fitsBoth) {
                    expected.push_back(path);
                }
            }
            ASSERT_EQ(paths(Urn{{first, second}}.text()), expected) << first << ' ' << second;
        }
    }
}

TEST_F(Resolving, OneAssetIsFoundExactlyWhenTheListOfMatchesHasOne) {
    add({"a.png", "a.txt", "png.txt", "B.png", "x/c.png", "y/c.png", " a.png", "%61.png", "llid.png", "é.png"});
    const AssetWeb web = scan();
    const Strings words{"a", "b", "c", "A", " a", "%61", "%2561", "png", "Image", "text", "llid", "É", ""};
    std::mt19937 random(7);
    int found = 0;
    for (int round = 0; round < 3000; ++round) {
        std::string urn = random() % 8 == 0 ? " URN" : "urn";
        for (auto count = random() % 6; count > 0; --count) {
            urn += ':' + words[random() % (count > 2 ? 4 : words.size())];
        }
        const Strings tags = round % 2 == 0 ? Strings() : Strings{"text"};
        Diagnostics ofThis;
        const std::vector<const AssetInfo*> all = web.resolveSome(urn, {}, ofThis, tags);
        ASSERT_EQ(web.find(urn, tags), all.size() == 1 ? all.front() : nullptr) << urn;
        found += all.size() == 1 ? 1 : 0;
    }
    EXPECT_GT(found, 100);
}

TEST_F(Resolving, OrdersAssetsByNameWhereverTheyLie) {
    add({"a/zebra.png", "z/Apple.png", "m/mango_with_a_very_long_name_b.png", "n/Mango_with_a_very_long_name_A.png"});
    const AssetWeb web = scan();
    Strings names;
    std::ranges::transform(web.assets(), std::back_inserter(names), &AssetInfo::name);
    EXPECT_THAT(names, ElementsAre("Apple", "Mango_with_a_very_long_name_A", "mango_with_a_very_long_name_b", "zebra"));
}

TEST_F(Resolving, FindsNamesWithSpacesColonsAndOtherScripts) {
    add({"old oak.png", "act:1.png", "Дерево.png", "森.png"});
    EXPECT_EQ(one("urn:image:Old Oak"), "old oak.png");
    EXPECT_EQ(one("urn:image:act%3A1"), "act:1.png");
    EXPECT_EQ(one("urn:image:дерево"), "Дерево.png");
    const AssetWeb web = scan();
    for (const AssetInfo& asset : web.assets()) {
        EXPECT_EQ(one(asset.urn()), asset.path);
    }
}

TEST_F(Resolving, FoldsOnlyLettersAtEveryLengthOfName) {
    for (const std::size_t length : {0U, 3U, 4U, 5U, 115U, 116U, 117U, 200U}) {
        const std::string start(length, 'x');
        add({start + "AZ@[.png", start + "az`{.png"});
        EXPECT_EQ(one("urn:" + start + "az@["), start + "AZ@[.png");
        EXPECT_EQ(one("urn:" + std::string(length, 'X') + "AZ`{"), start + "az`{.png");
    }
}

TEST_F(Resolving, NoMatchGivesTheNearestNames) {
    add({"hero.png", "tree.png"});
    EXPECT_EQ(one("urn:image:heor"), "");
    EXPECT_EQ(diagnostics.text(),
              "town.xblock:14: error: no asset matches urn:image:heor; did you mean urn:image:hero?\n");
}

TEST_F(Resolving, SuggestsForAWrongTagOrANameWithItsExtension) {
    add({"hero.png", "bell.wav"});
    EXPECT_EQ(one("urn:imgae:hero") + one("urn:audio:hero") + one("urn:image:hero.png"), "");
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("urn:imgae:hero; did you mean urn:image:hero?"),
                                          HasSubstr("urn:audio:hero; did you mean urn:png:hero?"),
                                          HasSubstr("urn:image:hero.png; did you mean urn:png:hero?")));
}

TEST_F(Resolving, SeveralMatchesGiveTheListAndNoGuess) {
    add({"knight/walk.png", "rogue/walk.png"});
    EXPECT_EQ(one("urn:walk"), "");
    EXPECT_THAT(diagnostics.text(), HasSubstr("urn:walk matches 2 assets: knight/walk.png, rogue/walk.png"));
}

TEST_F(Resolving, NamesakesGetTheHintOfFolderTagsOrIds) {
    add({"knight/walk.png", "rogue/walk.png"});
    record();
    EXPECT_EQ(one("urn:walk"), "");
    EXPECT_THAT(diagnostics.text(),
                AllOf(HasSubstr("FolderTags = true"), HasSubstr("urn:llid:" + idOf("knight/walk.png"))));
}

TEST_F(Resolving, NamesThatDifferOnlyInCaseAreAFault) {
    add({"a/Hero.png", "b/hero.png", "c/tree.png", "C/tree.png", "d/Bell.png", "d/bell.wav", "e/x.png", "f/x.png"});
    record();
    EXPECT_THAT(faults(), AllOf(HasSubstr("b/hero.png and a/Hero.png differ only in case"),
                                HasSubstr("c/tree.png and C/tree.png differ only in case"), Not(HasSubstr("ell.")),
                                Not(HasSubstr("x.png"))));
}

TEST_F(Resolving, ManyAssetsAreOrderedAndFoundAlikeOnAnyNumberOfThreads) {
    // More than one thread's share of the sort, with names that tie in their first 16 and 32 bytes.
    std::mt19937 random(3);
    folder.write("seed", "");
    std::vector<std::pair<std::string, std::string>> expected;
    for (int count = 0; count < 9000; ++count) {
        const std::string name = std::string(14 + random() % 22, 'n') + std::to_string(random() % 300);
        const std::string path = std::to_string(count % 50) + '/' + name + ".png";
        std::filesystem::create_directories(folderOf(folder.path("media/" + path)));
        std::error_code isRepeated;
        std::filesystem::create_hard_link(folder.path("seed"), folder.path("media/" + path), isRepeated);
        if (!isRepeated) {
            expected.emplace_back(name, path);
        }
    }
    std::ranges::sort(expected);
    for (const unsigned threads : {1U, 2U}) {
        WebSettings chosen = settings();
        chosen.threads = threads;
        const AssetWeb web(chosen, diagnostics);
        std::vector<std::pair<std::string, std::string>> found;
        for (std::size_t at = 0; at < expected.size(); at = found.size()) {
            const std::vector<const AssetInfo*> named = web.resolve(Urn{{expected[at].first}});
            ASSERT_FALSE(named.empty());
            ASSERT_EQ(named.front(), &web.assets()[at]);
            for (const AssetInfo* asset : named) {
                found.emplace_back(asset->name, asset->path);
            }
        }
        EXPECT_TRUE(found == expected);
    }
}

TEST_F(Resolving, TheNeededTypeNarrowsTheMatches) {
    add({"hero.png", "hero.flat"});
    EXPECT_EQ(one("urn:hero", {"image"}), "hero.png");
    EXPECT_EQ(one("urn:hero", {"audio"}), "");
    EXPECT_THAT(diagnostics.text(), HasSubstr("an asset tagged audio is needed here"));
}

TEST_F(Resolving, APathIsNoUrn) {
    add({"hero.png"});
    EXPECT_EQ(one("hero.png"), "");
    EXPECT_THAT(diagnostics.text(), HasSubstr("town.xblock:14: error: \"hero.png\" is not a URN"));
}

TEST_F(Resolving, AMissingRootIsAnErrorAtItsSetting) {
    add({"hero.png"});
    roots = {"media", "mdeia"};
    EXPECT_EQ(one("urn:hero"), "hero.png");
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("Config.ini:2: error"), HasSubstr("mdeia")));
}

} // namespace weft::testing
