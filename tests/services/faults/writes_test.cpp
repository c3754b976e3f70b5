// strace lists the system calls with which a command writes, and then kills it at each in turn, or makes each fail.
// It sees the calls inside libraries too, which a preloaded library would not.
#include "small_game.hpp"

#include <map>

namespace weft::testing {
namespace {

const std::string kScribe = "weft run --headless --steps 1 --user ../player --set Scribe.Writes=";

/// A command, and the file that it replaces, from the game's folder.
struct Write {
    std::string name;
    std::string preparation;
    std::string command;
    std::string file;
};

/// The Nth system call of one name.
struct Call {
    std::string name;
    int number = 0;
    std::string line;
};

class Writes : public SmallGame {
protected:
    /// Runs a command, and gives each call that changes a file or a folder, or locks one.
    [[nodiscard]] std::vector<Call> callsOf(const std::string& command) const {
        sh("strace -qq -y -o ../calls -e trace=openat,write,fsync,flock,fchmod,/^mkdir,/^rename " + command);
        std::vector<Call> calls;
        std::map<std::string, int> counts;
        const std::string log = home.read("calls");
        for (const std::string_view line : split(log, "\n")) {
            const auto has = [line](const std::string& text) { return line.find(text) != std::string_view::npos; };
            const std::string name(line.substr(0, line.find('(')));
            const int number = ++counts[name];
            if (has(realPath(home.path())) && !has(realPath(home.path("tmp"))) &&
                (name != "openat" || has("O_CREAT"))) {
                calls.push_back({name, number, std::string(line)});
            }
        }
        return calls;
    }

    /// `fault` is in the words of strace's `inject`.
    [[nodiscard]] Command faulty(const std::string& command, const Call& call, const std::string& fault) const {
        return shell(fmt::format("strace -qq -o /dev/null -e trace={0} -e inject={0}:{1}:when={2} {3}; exit $?",
                                 call.name, fault, call.number, command));
    }

    /// Runs two commands, so that the second starts when the first has read its file and is about to replace it.
    void race(const std::string& first, const std::string& second, const std::string& folder) const {
        Process slow(shell("strace -qq -o /dev/null -e trace=fsync -e inject=fsync:delay_exit=1000000:when=1 " + first +
                           " && touch ../done"));
        ASSERT_TRUE(
            eventually([&] { return isFile(home.path(folder + "/.weft-0.tmp")) || isFile(home.path("done")); }));
        sh(second);
        EXPECT_EQ(slow.wait().status, 0);
    }
};

struct EachWrite : Writes, ::testing::WithParamInterface<Write> {
    void SetUp() override {
        sh(GetParam().preparation);
        before = content();
        calls = callsOf(GetParam().command);
        after = content();
        ASSERT_NE(before, after);
        ASSERT_THAT(calls, ::testing::Contains(::testing::Field(&Call::name, ::testing::StartsWith("rename"))));
        restore();
        // Without what only a first run does.
        calls = callsOf(GetParam().command);
    }

    [[nodiscard]] std::string content() const { return home.read("game/" + GetParam().file); }
    void restore() const { home.write("game/" + GetParam().file, before); }

    std::string before;
    std::string after;
    std::vector<Call> calls;
};

TEST_P(EachWrite, AKillAtAnyCallLeavesTheOldFileAndIsTidiedUp) {
    restore();
    for (const Call& call : calls) {
        EXPECT_EQ(run(faulty(GetParam().command, call, "signal=KILL")).status, 128 + 9) << call.line;
        ASSERT_EQ(content(), before) << call.line;
        // What it left would shift the calls that follow.
        if (&call != &calls.back()) {
            sh("find .. -name '.weft-*' -prune -exec rm -r {} +");
        }
    }
    EXPECT_NE(leftovers(), "");
    EXPECT_THAT(sh("weft check --unused; find assets -type f -not -path '*/.*'"),
                Not(::testing::AnyOf(HasSubstr(".tmp"), HasSubstr(".zip."))));
    sh(GetParam().command);
    EXPECT_EQ(content(), after);
    EXPECT_EQ(leftovers(), "");
}

TEST_P(EachWrite, AFailingDiskLeavesTheOldFileAndIsNamed) {
    restore();
    for (const Call& call : calls) {
        if (call.name == "flock" || call.name == "fchmod" || call.line.find("= -1") != std::string::npos) {
            continue;
        }
        const auto [error, words] = call.name == "write"   ? std::pair("ENOSPC", "No space left on device")
                                    : call.name == "fsync" ? std::pair("EIO", "Input/output error")
                                                           : std::pair("EROFS", "Read-only file system");
        const Outcome outcome = run(faulty(GetParam().command, call, std::string("error=") + error));
        // A game goes on without its player's settings and bindings.
        EXPECT_EQ(outcome.status, GetParam().name == "Bindings" || GetParam().name == "Settings" ? 0 : 1) << call.line;
        EXPECT_THAT(outcome.err, ::testing::AllOf(HasSubstr(fileNameOf(GetParam().file)), HasSubstr(words)))
            << call.line;
        ASSERT_EQ(content(), before) << call.line;
        EXPECT_EQ(leftovers(), "") << call.line;
    }
}

INSTANTIATE_TEST_SUITE_P(
    Of, EachWrite,
    ::testing::Values(
        Write{"IdRecord", "weft assets scan; echo >> assets/Hero.flat", "weft assets scan", "assets/asset-ids.tsv"},
        Write{"ActionMap", "true", "weft input bind Keys JUMP KEY_K", "assets/Keys.actionmap"},
        Write{"Pack", "weft pack assets/all.zip; echo >> assets/Hero.flat", "weft pack assets/all.zip",
              "assets/all.zip"},
        Write{"Fix",
              R"(echo "<model><property name='A' type='AssetID' value='urn:Old'/></model>" > assets/Fan.flat
                 cp assets/Keys.actionmap assets/Old.actionmap; echo >> assets/Old.actionmap
                 weft assets scan; mv assets/Old.actionmap assets/New.actionmap; weft assets scan)",
              "weft check --fix", "assets/Fan.flat"},
        Write{"SavedWorld", "mkdir -p ../player/saves; echo old > ../player/saves/1.xblock", kScribe + "world",
              "../player/saves/1.xblock"},
        Write{"Bindings", kScribe + "JUMP", kScribe + "DUCK", "../player/Bindings.xml"},
        Write{"Settings", kScribe + "Volume.Music", kScribe + "Volume.Interface", "../player/Config.ini"},
        Write{"State", "weft run --headless --steps 2 --state s.json", "weft run --headless --steps 1 --state s.json",
              "s.json"}),
    [](const auto& each) { return each.param.name; });

TEST_F(Writes, ARecordingReplaysWhereverItsWriterWasKilledOrRanOutOfRoom) {
    const std::string command = "weft run --headless --steps 1 --record r.weftrec";
    for (const Call& call : callsOf(command)) {
        const bool isWrite = call.name == "write";
        if (isWrite || call.name.starts_with("rename")) {
            EXPECT_EQ(run(faulty(command, call, "signal=KILL")).status, 128 + 9) << call.line;
            EXPECT_THAT(sh("weft replay r.weftrec"), HasSubstr(" match")) << call.line;
        }
        if (isWrite) {
            EXPECT_THAT(run(faulty(command, call, "error=ENOSPC")).err, HasSubstr("No space left")) << call.line;
            EXPECT_THAT(sh("weft replay r.weftrec"), HasSubstr(" match")) << call.line;
        }
    }
    sh(command);
    EXPECT_EQ(leftovers(), "");
}

TEST_F(Writes, AnExportIsTheOldOneOrTheNewOneAndNeverAbsent) {
    sh("mkdir -p ../dist/share; echo old > ../dist/play; printf 'weft-export 1\\nplay\\n' > "
       "../dist/share/manifest.txt");
    const std::string command = "weft export ../dist";
    // A sanitizer makes writes of its own, so the one to fail is found by what it writes to.
    std::vector<Call> writes = callsOf("weft export ../first");
    std::erase_if(writes, [](const Call& call) { return call.name != "write"; });
    ASSERT_GT(writes.size(), 1);
    const Call write = writes[1];
    EXPECT_EQ(run(faulty(command, write, "signal=KILL")).status, 128 + 9);
    EXPECT_THAT(leftovers(), HasSubstr("../.weft-0.tmp"));
    EXPECT_THAT(run(faulty(command, write, "error=ENOSPC")).err, HasSubstr("No space left"));
    EXPECT_EQ(home.read("dist/play"), "old\n");
    EXPECT_EQ(leftovers(), "");
    // No other call names the export itself.
    EXPECT_THAT(sh("strace -qq -o /dev/stdout -e trace=/^rename " + command + " | grep '/dist\"'"),
                ::testing::MatchesRegex("renameat2[^\n]*RENAME_EXCHANGE. += 0\n"));
    sh("../dist/play --headless --steps 1");
}

TEST_F(Writes, ANewGameThatWasKilledCanBeMadeAgain) {
    EXPECT_EQ(run(faulty("weft new ../pond", {"fsync", 5}, "signal=KILL")).status, 128 + 9);
    sh("weft new ../pond");
    EXPECT_THAT(home.read("pond/Config.ini"), HasSubstr("Name = pond"));
    EXPECT_EQ(leftovers(), "");
}

TEST_F(Writes, TwoEditsOfOneMapBothCount) {
    race("weft input bind Keys JUMP KEY_K", "weft input unbind Keys DUCK", "game/assets");
    EXPECT_THAT(home.read("game/assets/Keys.actionmap"), ::testing::AllOf(HasSubstr("KEY_K"), Not(HasSubstr("KEY_D"))));
}

TEST_F(Writes, AnOlderScanDoesNotOverwriteANewerOne) {
    sh("weft assets scan; echo >> assets/Hero.flat");
    race("weft assets scan", "echo '<model/>' > assets/Late.flat; weft assets scan", "game/assets");
    EXPECT_THAT(home.read("game/assets/asset-ids.tsv"), HasSubstr("Late.flat"));
}

TEST_F(Writes, AnOlderFixDoesNotOverwriteANewerOne) {
    // In a folder of its own, so that the scan between the two fixes does not wait for the first.
    home.write("game/assets/models/Fan.flat", "<model><property name='A' type='AssetID' value='urn:One'/>\n"
                                              "<property name='B' type='AssetID' value='urn:Two'/></model>");
    sh(R"(echo '<ActionMap/>' > assets/One.actionmap; echo '<ActionMap></ActionMap>' > assets/Two.actionmap
          weft assets scan; mv assets/One.actionmap assets/First.actionmap; weft assets scan)");
    race("weft check --fix", "mv assets/Two.actionmap assets/Second.actionmap; weft assets scan; weft check --fix",
         "game/assets/models");
    EXPECT_THAT(home.read("game/assets/models/Fan.flat"), ::testing::AllOf(HasSubstr("First"), HasSubstr("Second")));
}

TEST_F(Writes, AnExportWaitsWhileAnotherTakesItsPlace) {
    // The first stops as it puts its folder there, and goes on once the second has been refused the lock.
    sh(R"sh(mkdir ../dist
        strace -qq -o ../first -e trace=renameat2 -e inject=renameat2:signal=STOP weft export ../dist & first=$!
        until grep -qs 'stopped by' ../first || ! kill -0 $first; do sleep 0.01; done
        strace -qq -o ../second -P "$(realpath ..)" -e trace=flock weft export ../dist --set Game.Name=Late & second=$!
        until grep -qs EAGAIN ../second || ! kill -0 $second; do sleep 0.01; done
        kill -CONT $(cat /proc/$first/task/$first/children); wait $first && wait $second)sh");
    EXPECT_THAT(home.read("second"), HasSubstr("EAGAIN"));
    EXPECT_THAT(home.read("dist/Config.ini"), HasSubstr("Name = Late"));
    EXPECT_EQ(leftovers(), "");
}

TEST_F(Writes, AnOutputNeverReplacesAnInputOrAnotherOutput) {
    const std::string play = "weft run --headless --steps 1 ";
    sh("echo '0 down KEY_J' > keys; " + play + "--record r; ln -s r link");
    const std::string recording = home.read("game/r");
    for (const std::string& command :
         {play + "--record r --state ./r", play + "--trace r --profile link",
          play + "--soak --input keys --record keys", std::string("weft replay r --state link"),
          std::string("weft replay r --to-input r")}) {
        const Outcome outcome = run(shell(command));
        EXPECT_EQ(outcome.status, 2) << command;
        EXPECT_THAT(outcome.err, HasSubstr("would be replaced")) << command;
    }
    EXPECT_EQ(home.read("game/r"), recording);
    EXPECT_EQ(home.read("game/keys"), "0 down KEY_J\n");
    sh(play + "--trace both --state both --record /dev/null --profile /dev/null; weft replay r r");
    EXPECT_THAT(home.read("game/both"), HasSubstr("hash"));
}

TEST_F(Writes, AnEmptyNameIsNotTakenForNoOption) {
    for (const std::string option : {"--record", "--state", "--input", "--user"}) {
        const Outcome outcome = run(shell("weft run --headless --steps 1 " + option + " ''"));
        EXPECT_EQ(outcome.status, 2) << option;
        EXPECT_THAT(outcome.err, HasSubstr(option + ": the name is empty"));
    }
}

TEST_F(Writes, TwoCopiesOfAGameKeepEachOthersSettingsAndBindings) {
    race(kScribe + "Volume.Music", kScribe + "Volume.Interface", "player");
    EXPECT_THAT(home.read("player/Config.ini"), ::testing::AllOf(HasSubstr("Music"), HasSubstr("Interface")));
    sh("rm ../done");
    race(kScribe + "JUMP", kScribe + "DUCK", "player");
    EXPECT_THAT(home.read("player/Bindings.xml"), ::testing::AllOf(HasSubstr("JUMP"), HasSubstr("DUCK")));
}

TEST_F(Writes, ARootThatMovesDuringAScanIsNotMadeAgain) {
    sh("weft assets scan; echo >> assets/Hero.flat");
    // It stops as it reads the changed file.
    const Outcome outcome = run(shell(R"(
        strace -qq -o ../calls -P assets/Hero.flat -e trace=close -e inject=close:signal=STOP weft assets scan &
        until grep -qs 'stopped by' ../calls; do sleep 0.01; done
        mv assets ../moved; kill -CONT $(cat /proc/$!/task/$!/children); wait $!)"));
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, HasSubstr("this root was moved or removed while it was scanned"));
    EXPECT_FALSE(isFolder(home.path("game/assets")));
}

} // namespace
} // namespace weft::testing
