#include "game_folder.hpp"

#include <weft/assets/ntriples.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/testing/corpus.hpp>
#include <weft/text/limits.hpp>

namespace weft::testing {

class Metadata : public GameFolder {
protected:
    static std::string statement(const std::string& subject, const std::string& predicate, const std::string& value) {
        return "<urn:uuid:" + subject + "> <http://emergent.net/aweb/1.0/" + predicate + "> \"" + value + "\".\n";
    }

    void list(const std::string& text, const std::string& file = "all.nt") const {
        folder.write("media/asset-web-metadata/" + file, text);
    }

    [[nodiscard]] std::string objectOf(const std::string& object) {
        const std::vector<detail::Triple> triples = detail::parseNTriples({"<s> <p> " + object, "a.nt"}, diagnostics);
        return triples.size() == 1 ? triples.front().object : "no statement";
    }

    const std::string llid = "40046d2a-0000-0000-0000-000000000000";
};

TEST_F(Metadata, AnAssetHasAThousandTagsAtMostUnderOneSubjectOrSeveral) {
    const auto faultsWith = [this](int tags, bool hasOneSubject) {
        std::string text;
        for (int tag = 0; tag < tags; ++tag) {
            const std::string subject = hasOneSubject ? "a" : std::to_string(tag);
            text += statement(subject, "relpath", "/a.png") + statement(subject, "tag", "t" + std::to_string(tag));
        }
        folder.write("media/a.png", "a");
        list(text);
        diagnostics = Diagnostics();
        static_cast<void>(scan());
        return diagnostics.text();
    };
    for (const bool hasOneSubject : {true, false}) {
        EXPECT_EQ(faultsWith(1000, hasOneSubject), "");
        EXPECT_NE(faultsWith(1001, hasOneSubject).find(": error: this asset has more than the limit of 1000 names"),
                  std::string::npos);
    }
}

TEST_F(Metadata, ReadsTheEscapesOfNTriples) {
    EXPECT_EQ(objectOf(R"("a\t\"b\"\\\u00E9\U0001F600" .)"), "a\t\"b\"\\é😀");
    EXPECT_EQ(objectOf(R"("chat"@en-UK. # a "comment")"), "chat");
    EXPECT_EQ(objectOf(R"("1"^^<http://www.w3.org/2001/XMLSchema#byte> .)"), "1");
    EXPECT_EQ(objectOf("_:b.1."), "_:b.1");
    EXPECT_EQ(objectOf(std::string("\"a\0b\" .", 7)), std::string("a\0b", 3));
    const std::string odd("\"\\\n\r\0é", 7);
    EXPECT_EQ(objectOf(detail::nTriplesLiteral(odd) + '.'), odd);
}

TEST_F(Metadata, ToleratesWhatIsNotEscaped) {
    EXPECT_EQ(objectOf(R"("12" single "mix"".)"), R"(12" single "mix")");
    EXPECT_EQ(objectOf(R"("\art\".)"), R"(\art\)");
    EXPECT_EQ(objectOf(R"("no dot")"), "no dot");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Metadata, ReportsEachLineThatIsNoStatement) {
    EXPECT_EQ(
        detail::parseNTriples({"<s> <p> \"a\".\n<s> <p> \"cut\n\n<s> <p>\n<s> <p> <o>.", "a.nt"}, diagnostics).size(),
        2);
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("a.nt:2: error"), HasSubstr("a.nt:4: error")));
}

TEST_F(Metadata, MayHaveAsManyLinesAsAnyText) {
    const std::string full = std::string(kMaxTextLines - 1, '\n') + "<s> <p> <o>.\n";
    EXPECT_EQ(detail::parseNTriples({full, "a.nt"}, diagnostics).size(), 1);
    EXPECT_THAT(detail::parseNTriples({full + '\n', "a.nt"}, diagnostics), IsEmpty());
    EXPECT_EQ(diagnostics.text(), "a.nt: error: this file has more than the limit of 4000000 lines\n");
}

TEST_F(Metadata, SuppliesTagsNamesAndIdsFromAnyNumberOfFiles) {
    add({"art/lantern.png"});
    list("\xEF\xBB\xBF" + statement("1", "name", "Porch Light"), "name.nt");
    list(asUtf16(statement("1", "tag", "Prop")), "prop.NT");
    list(statement("1", "relpath", "/art/lantern.png") + statement("1", "llid", llid));
    EXPECT_EQ(one("urn:image:prop:porch light"), "art/lantern.png");
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_EQ(idOf("art/lantern.png"), llid);
    EXPECT_THAT(allPaths(), ElementsAre("art/lantern.png"));
    EXPECT_EQ(diagnostics.text() + faults(), "");
}

TEST_F(Metadata, FindsItsFilesInAnotherCaseBehindBackslashesAndAfterAMove) {
    add({"Art/A.txt", "textures/new.txt", "moved/c.txt"});
    list(statement("1", "relpath", "/art/a.txt") + statement("2", "relpath", R"(\textures\new.txt)") +
         statement("3", "relpath", "/c.txt"));
    EXPECT_THAT(allPaths(), ElementsAre("Art/A.txt", "moved/c.txt", "textures/new.txt"));
    EXPECT_EQ(faults(), "");
}

TEST_F(Metadata, ListsAssetsThatResolveThoughAbsentWhichIsAFault) {
    list(statement("1", "tag", "song") + statement("1", "relpath", "/songs/tune.sng"));
    EXPECT_EQ(one("urn:song:tune"), "songs/tune.sng");
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_THAT(faults(), HasSubstr("all.nt:2: error: songs/tune.sng is listed here, but the file is absent"));
}

TEST_F(Metadata, GivesPlatformVariantsOneIdAndOtherAssetsMayNotShareOne) {
    setPathTagger("[PathTagger.Variants]\n=dx9\n=macos\n");
    add({"pc/a.bnk", "mac/a.bnk", "b.bnk", "c.bnk"});
    list(statement("1", "relpath", "/pc/a.bnk") + statement("1", "tag", "dx9") + statement("1", "llid", llid) +
         statement("2", "relpath", "/mac/a.bnk") + statement("2", "tag", "macos") + statement("2", "llid", llid));
    record();
    variants = {"macos"};
    EXPECT_EQ(one("urn:llid:" + llid), "mac/a.bnk");
    EXPECT_EQ(faults(), "");
    list(statement("3", "relpath", "/b.bnk") + statement("3", "llid", idOf("c.bnk")), "more.nt");
    EXPECT_THAT(faults(), HasSubstr("c.bnk has the same id as b.bnk"));
}

TEST_F(Metadata, CannotReachOutsideItsRootAndReportsOtherFaultyStatements) {
    folder.write("secret.txt", "");
    list(statement("1", "relpath", "/../secret.txt") + statement("2", "llid", "12") + statement("3", "name", "lost") +
         "<4> <http://emergent.net/aweb/2.0/tag> \"a\".\n");
    EXPECT_THAT(allPaths(), IsEmpty());
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("all.nt:1: error"), HasSubstr("all.nt:2: error"),
                                          HasSubstr("all.nt:3: warning"), HasSubstr("all.nt:4: error")));
}

TEST_F(Metadata, OfTheCorpusHasItsCounts) {
    WEFT_REQUIRE_CORPUS();
    int counted = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        if (extensionOf(file) != "nt") {
            continue;
        }
        Diagnostics found;
        const WebMetadata metadata = WebMetadata::load({readFile(corpusFolder() + '/' + file), file}, found).value();
        if (facts.contains("triples")) {
            ++counted;
            EXPECT_EQ(std::to_string(metadata.triples), facts.at("triples")) << file;
            EXPECT_EQ(found.text(), "");
        }
        if (facts.contains("assets")) {
            EXPECT_EQ(std::to_string(metadata.assets.size()), facts.at("assets")) << file;
        }
    }
    EXPECT_GT(counted, 0);
}

TEST_F(Metadata, OfTheCorpusGivesEachUrnItsPath) {
    WEFT_REQUIRE_CORPUS();
    std::filesystem::create_directory(folder.path("media/asset-web-metadata"));
    int resolved = 0;
    for (const auto& [file, facts] : corpusFacts()) {
        for (const auto& [fact, path] : facts) {
            if (fact.starts_with("urn:")) {
                const std::string graph = facts.contains("resolves_against") ? facts.at("resolves_against") : file;
                remove("asset-web-metadata/graph.nt");
                std::filesystem::create_symlink(corpusFolder() + '/' + graph,
                                                folder.path("media/asset-web-metadata/graph.nt"));
                EXPECT_EQ('/' + one(fact), path);
                ++resolved;
            }
        }
    }
    EXPECT_GT(resolved, 0);
    EXPECT_EQ(diagnostics.text(), "");
}

} // namespace weft::testing
