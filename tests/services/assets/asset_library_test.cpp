#include "library_folder.hpp"

#include <weft/text/json_writer.hpp>

namespace weft::testing {

using Loading = LibraryFolder;

TEST_F(Loading, ReadsEachFileOnceHoweverItIsNamed) {
    folder.write("media/a.txt", "hello");
    add({"a.png"});
    AssetLibrary library = open();
    const Asset<Note> first = library.load<Note>("urn:a");
    ASSERT_TRUE(first);
    EXPECT_EQ(first->text, "hello");
    EXPECT_EQ(first.info().path, "a.txt");
    EXPECT_EQ(library.load<Note>("urn:text:A").get(), first.get());
    EXPECT_EQ(library.load<Note>(first.info()).get(), first.get());
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Loading, AFaultyFileGivesAnEmptyHandleAndEveryFault) {
    folder.write("media/a.txt", "broken\nfine\nbroken");
    AssetLibrary library = open();
    EXPECT_FALSE(library.load<Note>("urn:a"));
    EXPECT_FALSE(library.load<Note>("urn:a"));
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("a.txt:1: error"), HasSubstr("a.txt:3: error")));
    EXPECT_EQ(diagnostics.all().size(), 2);
}

TEST_F(Loading, ALoaderThatThrowsOrRefusesIsReportedAtItsFile) {
    folder.write("media/a.txt", "throw");
    folder.write("media/b.txt", "refuse");
    AssetLibrary library = open();
    EXPECT_FALSE(library.load<Note>("urn:a"));
    EXPECT_FALSE(library.load<Note>("urn:b"));
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("a.txt: error: the loader gave up"), HasSubstr("b.txt: error")));
}

TEST_F(Loading, AnAssetOfAnotherKindIsRefused) {
    add({"a.png"});
    AssetLibrary library = open();
    EXPECT_FALSE(library.load<Note>(library.web().assets().front()));
    EXPECT_THAT(diagnostics.text(), HasSubstr("a.png: error: no asset type loads this file as note"));
}

TEST_F(Loading, DescribesAFileWhoseReferencesAreMissing) {
    folder.write("elsewhere/a.txt", "x\nurn:gone");
    AssetLibrary library = open();
    const std::string json =
        toJson([&](StateVisitor& visitor) { EXPECT_TRUE(library.describe(folder.path("elsewhere/a.txt"), visitor)); });
    std::string bare = json;
    std::erase(bare, ' ');
    EXPECT_THAT(bare, AllOf(HasSubstr(R"("kind":"note")"), HasSubstr(R"("counts":{"letters":10})"),
                            HasSubstr(R"("references":[{"urn":"urn:gone","line":2}])")));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(Loading, AnyAssetLoadsThroughItsTypeAndGivesItsReferences) {
    folder.write("media/a.txt", "urn:b\nurn:c");
    folder.write("media/b.txt", "broken");
    add({"c.png"});
    AssetLibrary library = open();
    const AnyAsset good = library.loadAny(library.web().assets()[0]);
    ASSERT_EQ(good.references().size(), 2);
    EXPECT_EQ(good.references()[1].urn, "urn:c");
    EXPECT_EQ(good.references()[1].where.line, 2);
    EXPECT_EQ(good.as<Note>(), library.load<Note>("urn:a").get());
    EXPECT_EQ(library.loadAny(library.web().assets()[2]).type, nullptr);
    EXPECT_EQ(diagnostics.text(), "");

    const AnyAsset bad = library.loadAny(library.web().assets()[1]);
    EXPECT_EQ(bad.type, &noteType);
    EXPECT_THAT(bad.references(), IsEmpty());
    EXPECT_THAT(diagnostics.text(), HasSubstr("b.txt:1: error"));
}

TEST_F(Loading, AGlobsTagChoosesALoaderAndAFoldersDoesNot) {
    setPathTagger("FolderTags = true\n[PathTagger.Tags]\n*.md = plain");
    add({"a.md", "plain/b.png"});
    AssetLibrary library = open();
    EXPECT_TRUE(library.load<Note>("urn:a"));
    EXPECT_FALSE(library.load<Note>("urn:b"));
}

TEST_F(Loading, ReleasesOnlyWhatNothingHolds) {
    add({"held.txt", "dropped.txt"});
    AssetLibrary library = open();
    const Asset<Note> held = library.load<Note>("urn:held");
    EXPECT_TRUE(library.load<Note>("urn:text:held"));
    const std::weak_ptr<const void> dropped = library.loadAny(*library.web().find("urn:dropped")).data;
    EXPECT_FALSE(dropped.expired());

    EXPECT_EQ(library.releaseUnused(), 1);
    EXPECT_TRUE(dropped.expired());
    EXPECT_EQ(library.load<Note>("urn:text:held").get(), held.get());
    EXPECT_EQ(library.load<Note>("urn:dropped")->text, "dropped.txt");
}

TEST_F(Loading, HandlesEmptyWhenTheirTypeIsForgotten) {
    add({"a.txt"});
    AssetLibrary library = open();
    const Asset<Note> note = library.load<Note>("urn:a");
    ASSERT_TRUE(note);
    library.forgetType("plain");
    EXPECT_FALSE(note);
}

} // namespace weft::testing
