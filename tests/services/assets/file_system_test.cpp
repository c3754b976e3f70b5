#include "game_folder.hpp"

#include <weft/core/registration.hpp>

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <thread>

namespace weft::testing {

class OddFileSystems : public GameFolder {
protected:
    void link(const std::string& name, const std::string& target) const {
        std::filesystem::create_symlink(target, folder.path("media/" + name));
    }

    /// Shuts a folder or a file. The superuser can read anything, so a test that runs as one becomes nobody meanwhile.
    [[nodiscard]] Registration shut(const std::string& path) const {
        static constexpr uid_t kNobody = 65534;
        const std::string whole = folder.path("media/" + path);
        const uid_t user = ::geteuid();
        ::chmod(folder.path().c_str(), 0755);
        ::chmod(folder.path("media").c_str(), 0777);
        ::chmod(folder.path("media/asset-ids.tsv").c_str(), 0666);
        ::chmod(whole.c_str(), 0);
        EXPECT_TRUE(user != 0 || ::seteuid(kNobody) == 0);
        return Registration([whole, user] {
            EXPECT_EQ(::seteuid(user), 0);
            ::chmod(whole.c_str(), 0755);
        });
    }
};

TEST_F(OddFileSystems, LinksAreFollowedAndEachFolderIsListedOnce) {
    add({"real/a.png"});
    folder.write("outside/b.png", "b");
    folder.write("c.png", "c");
    link("alias", "real");
    link("real/up", "..");
    link("shared", "../outside");
    link("d.png", "../c.png");
    EXPECT_THAT(allPaths(), ElementsAre("d.png", "real/a.png", "shared/b.png"));
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(OddFileSystems, LinksThatLeadNowhereAreWarnedOfAndPipesAreNoAssets) {
    add({"a.png"});
    link("loop", "loop");
    link("gone.png", "nowhere");
    ASSERT_EQ(::mkfifo(folder.path("media/pipe.png").c_str(), 0600), 0);
    EXPECT_THAT(allPaths(), ElementsAre("a.png"));
    EXPECT_THAT(diagnostics.text(), AllOf(HasSubstr("loop: warning"), HasSubstr("gone.png: warning")));
    EXPECT_EQ(diagnostics.errorCount(), 0);
}

TEST_F(OddFileSystems, AnUnreadableFolderIsWarnedOfAndItsAssetsKeepTheirLines) {
    add({"a.png", "shut/b.png", "z/c.png"});
    record();
    const std::string id = idOf("shut/b.png");
    folder.write("media/copy.png", "shut/b.png");
    {
        const Registration isShut = shut("shut");
        EXPECT_THAT(allPaths(), ElementsAre("a.png", "copy.png", "z/c.png"));
        EXPECT_THAT(diagnostics.text(), HasSubstr("shut/: warning: this folder cannot be read"));
        EXPECT_THAT(record(), ElementsAre("added copy.png"));
    }
    EXPECT_EQ(idOf("shut/b.png"), id);
}

TEST_F(OddFileSystems, AnUnreadableFileKeepsItsLine) {
    add({"a.png"});
    record();
    const Registration isShut = shut("a.png");
    EXPECT_THAT(record(), IsEmpty());
    EXPECT_THAT(diagnostics.text(), HasSubstr("a.png: warning: cannot read this file"));
}

TEST_F(OddFileSystems, FilesAndFoldersThatVanishBetweenTheStagesOfAScanAreLeftOut) {
    add({"a.png", "b.png", "sub/c.png"});
    WebSettings chosen = settings();
    chosen.progress = [this](const Progress& progress) {
        if (progress.done > 0 || progress.task == "reading") {
            remove(progress.task == "reading" ? "b.png" : "sub");
        }
    };
    const std::vector<IdChange> changes = IdRecorder(chosen, diagnostics).update();
    ASSERT_EQ(changes.size(), 1);
    EXPECT_EQ(changes.front().path, "a.png");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(OddFileSystems, ScansSurviveFilesThatComeAndGoAllTheWhile) {
    add({"stays.png"});
    const std::jthread churn([this](const std::stop_token& stop) {
        while (!stop.stop_requested()) {
            add({"x/y/a.png", "x/b.png", "c.png"});
            remove("x");
            remove("c.png");
        }
    });
    for (int round = 0; round < 50; ++round) {
        ASSERT_THAT(allPaths(), ::testing::Contains("stays.png"));
    }
    EXPECT_EQ(diagnostics.text(), "");
}

using ScanProgress = GameFolder;

TEST_F(ScanProgress, CountsEveryFileAndEnds) {
    add({"a.png", "b/c.png", "b/d.png"});
    Progress last;
    WebSettings chosen = settings();
    chosen.progress = [&last](const Progress& progress) { last = progress.task == "scanning" ? progress : last; };
    const AssetWeb web(chosen, diagnostics);
    EXPECT_EQ(last.done, 3);
    EXPECT_TRUE(last.isOver);
}

TEST_F(ScanProgress, ShowsOnATerminalOnlyForALongTaskAndIsThenCleared) {
    const int terminal = ::posix_openpt(O_RDWR | O_NOCTTY);
    std::array<char, 256> buffer{};
    ASSERT_TRUE(terminal >= 0 && ::unlockpt(terminal) == 0 && ::ptsname_r(terminal, buffer.data(), buffer.size()) == 0);
    const int stream = ::open(buffer.data(), O_WRONLY | O_NOCTTY);
    for (const int patience : {1'000'000, 0}) {
        const ProgressSink show = terminalProgress(stream, std::chrono::milliseconds(patience));
        show({"packing", 3, 8});
        show({"packing", 8, 8, true});
    }
    ::close(stream);
    std::string shown;
    for (ssize_t count = 0; (count = ::read(terminal, buffer.data(), buffer.size())) > 0;) {
        shown.append(buffer.data(), static_cast<std::size_t>(count));
    }
    ::close(terminal);
    EXPECT_EQ(shown, "\r\x1B[Kpacking: 3 of 8 files\r\r\x1B[K\r");

    const int file = ::creat(folder.path("log").c_str(), 0600);
    EXPECT_FALSE(terminalProgress(file));
    ::close(file);
}

} // namespace weft::testing
