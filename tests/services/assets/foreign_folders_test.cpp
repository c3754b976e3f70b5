// Mods that are off, and the other folders under a root that are no part of it.
#include "game_folder.hpp"

namespace weft::testing {
namespace {

/// The root is the game's folder, as it is by default.
class UnderTheGamesFolder : public GameFolder {
protected:
    UnderTheGamesFolder() { add({"own.py"}); }

    void write(const Strings& paths) const {
        for (const std::string& path : paths) {
            folder.write(path, "");
        }
    }
    void link(const std::string& target, const std::string& name) const {
        std::filesystem::create_symlink(target, folder.path(name));
    }
    /// The files of the assets with these mods, whose scripts are barred, and with others known to be off.
    Strings filesWith(const Strings& mods, const Strings& modsThatAreOff = {}) {
        WebSettings all{.roots = {{folder.path(root)}}, .gameFolder = folder.path()};
        for (const std::string& mod : mods) {
            all.roots.push_back({folder.path(mod), {"Config.ini", 3}, true});
            all.modPlaces.push_back(folder.path(mod));
        }
        for (const std::string& mod : modsThatAreOff) {
            all.modPlaces.push_back(folder.path(mod));
        }
        const AssetWeb web(all, diagnostics);
        web.reportFaults(checked);
        Strings files;
        for (const AssetInfo& asset : web.assets()) {
            files.push_back(absolutePath(asset.file()).substr(folder.path().size() + 1));
        }
        std::ranges::sort(files);
        return files;
    }

    std::string root = ".";
    Diagnostics checked;
};

TEST_F(UnderTheGamesFolder, OnlyTheListedModsOfTheFolderModsAreOn) {
    write(
        {"Mods/on/a.txt", "Mods/off/b.txt", "Mods/off/z.py", "Mods/loose.py", "Mods/off.zip", "media/gun/mods/c.txt"});
    EXPECT_THAT(filesWith({"Mods/on"}), ElementsAre("Mods/on/a.txt", "media/gun/mods/c.txt", "media/own.py"));
    EXPECT_THAT(filesWith({}), ElementsAre("media/gun/mods/c.txt", "media/own.py"));
    EXPECT_EQ(diagnostics.text(), "");
    EXPECT_THAT(checked.text(), HasSubstr("Mods: note: this is a place for mods"));
}

TEST_F(UnderTheGamesFolder, ANamedRootHasAFolderOfModsToo) {
    root = "media";
    write({"media/mods/off/z.py"});
    EXPECT_THAT(filesWith({}), ElementsAre("media/own.py"));
}

TEST_F(UnderTheGamesFolder, ModsThatAreUnlistedOrTakenOffByALayerAreOff) {
    write({"addons/on/a.txt", "addons/on/asset-web-config/PathTagger.ini", "addons/off/z.py", "winter/y.py"});
    EXPECT_THAT(filesWith({"addons/on"}, {"winter"}), ElementsAre("addons/on/a.txt", "media/own.py"));
    EXPECT_THAT(filesWith({}, {"winter", "addons/on"}), ElementsAre("media/own.py"));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(UnderTheGamesFolder, AModThatCouldNeverBeTurnedOffIsRefused) {
    write({"addons/on/a.txt", "addons/on/z.py"});
    EXPECT_THAT(filesWith({"addons/on"}), ElementsAre("media/own.py"));
    EXPECT_THAT(diagnostics.text(), HasSubstr("Config.ini:3: error: the mod on is not used: it lies among the files"));
}

TEST_F(UnderTheGamesFolder, BuildsEnvironmentsOtherGamesAndOtherRootsAreLeftOut) {
    write({"out/CMakeCache.txt", "out/a.py", "env/pyvenv.cfg", "env/lib/b.py", "conda/conda-meta/x", "conda/c.py",
           "dist/Config.ini", "dist/python/d.py", "winter/asset-ids.tsv", "winter/e.py",
           "summer/asset-web-config/PathTagger.ini", "summer/f.py"});
    EXPECT_THAT(filesWith({}), ElementsAre("media/own.py"));
}

TEST_F(UnderTheGamesFolder, TheAssetsFolderStaysThoughItWasARootOrHoldsAMod) {
    folder.write("media/asset-web-config/PathTagger.ini", "");
    write({"media/winter/a.txt", "media/winter/asset-web-config/PathTagger.ini"});
    EXPECT_THAT(filesWith({"media/winter"}), ::testing::IsSupersetOf({"media/own.py", "media/winter/a.txt"}));
}

TEST_F(UnderTheGamesFolder, NoLinkLeadsRoundTheRule) {
    write({"mods/off/z.py", "library/linked/y.py"});
    link("../mods/off", "media/folder");
    link("../mods/off/z.py", "media/file.py");
    link("../library/linked", "mods/linked");
    link("..", "mods/up");
    EXPECT_THAT(filesWith({}), ElementsAre("media/own.py"));
}

TEST_F(UnderTheGamesFolder, TheGameCanTakeAFolderBack) {
    write({"mods/scope.txt", "data/Config.ini"});
    setPathTagger("[PathTagger.Ignore]\n=!/mods\n=!/data\n");
    EXPECT_THAT(filesWith({}), ElementsAre("data/Config.ini", "media/own.py", "mods/scope.txt"));
}

TEST_F(UnderTheGamesFolder, AModsTaggersMakeNoCodeOfOtherFiles) {
    write({"mods/off/z.py", ".old/y.py", "media/notes.txt"});
    folder.write("mods/on/asset-web-config/PathTagger.ini", "[PathTagger.Ignore]\n=!mods\n=!.old\n");
    folder.write("mods/on/asset-web-config/MimeTagger.ini", "txt = script/python-behavior\n");
    EXPECT_THAT(filesWith({"mods/on"}), ElementsAre("media/own.py"));
}

TEST_F(UnderTheGamesFolder, AModCannotRemoveAScriptByTakingItsId) {
    root = "media";
    const std::string id = "<urn:a> <http://emergent.net/aweb/1.0/llid> \"0c9f4d1e-7a52-b3e8-41d6-92f07be5c318\" .\n";
    folder.write("media/asset-web-metadata/a.nt",
                 id + "<urn:a> <http://emergent.net/aweb/1.0/relpath> \"/own.py\" .\n");
    folder.write("mods/on/asset-web-metadata/a.nt",
                 id + "<urn:a> <http://emergent.net/aweb/1.0/relpath> \"/a.txt\" .\n");
    write({"mods/on/a.txt"});
    EXPECT_THAT(filesWith({"mods/on"}), ElementsAre("media/own.py", "mods/on/a.txt"));
}

TEST_F(UnderTheGamesFolder, TheRecordKeepsTheIdsOfAFolderThatIsNowLeftOut) {
    roots = {"."};
    folder.write("asset-web-config/LogicalIdTagger.ini", "[LogicalIdTagger.Assets]\n=text\n");
    folder.write("mods/scope.txt", "far");
    setPathTagger("[PathTagger.Ignore]\n=!/mods\n");
    EXPECT_THAT(record(), ElementsAre(HasSubstr("mods/scope.txt")));
    setPathTagger("");
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_THAT(folder.read("asset-ids.tsv"), HasSubstr("mods/scope.txt"));
}

} // namespace
} // namespace weft::testing
