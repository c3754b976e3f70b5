// The three ways to get Weft. Each ends in a game that is built outside the checkout and played.
#include "manual_pages.hpp"
#include "workshop.hpp"

namespace weft::testing {
namespace {

/// The block of CMake on a page that holds this word.
std::string cmakeOf(const std::string& page, const std::string& word) {
    for (const CodeBlock& block : readPage(page).blocks) {
        if (block.language == "cmake" && block.text.find(word) != std::string::npos) {
            return block.text;
        }
    }
    throw std::runtime_error(page + " has no CMake with " + word);
}

} // namespace

using Route = Workshop;

TEST_F(Route, AnInstalledPrefixWorksAfterAMoveAndItsExportWorksAlone) {
    sh(R"(cmake --install "$BUILD" --prefix "$PWD/first"; mv first "moved again")");
    weftFolder = home.path("moved again/bin");
    EXPECT_EQ(sh(R"(grep -rlF -e "$SOURCE" -e "$BUILD" -e "$PWD/first" moved*/lib/cmake moved*/include || true)"), "");
    EXPECT_THAT(home.read("moved again/share/weft/models/Sprite.flat"), HasSubstr("<model name=\"Sprite\""));
    EXPECT_THAT(home.read("moved again/share/weft/asset-web-config/MimeTagger.ini"), HasSubstr("png = image/png"));
    // Every public header is there.
    sh(R"(for top in "$SOURCE"/framework/*/include "$SOURCE"/services/*/include "$SOURCE"/tools/*/include; do
              if [ -f "$BUILD/lib/weft/libweft_$(basename "${top%/include}").so" ]; then
                  (cd "$top"; find . -type f) | while read -r header; do cmp "$top/$header" moved*/include/"$header"; done
              fi
          done)");

    // The game gets a test of its own, which is built as the manual says.
    sh("weft new pond");
    home.write("pond/CMakeLists.txt", home.read("pond/CMakeLists.txt") + cmakeOf("docs/embedding.md", "GTest"));
    home.write("pond/game_test.cpp", R"(#include <weft/standard/headless_game.hpp>
        #include <gtest/gtest.h>
        TEST(Duck, Eats) {
            weft::HeadlessGame game(".");
            game.press("KEY_RIGHT");
            game.step(60);
            EXPECT_EQ(game.get<int>("DuckScore", "Score"), 1);
        })");
    sh("cmake -S pond -B pond/build" + kQuickBuild + "; cmake --build pond/build");
    EXPECT_THAT(sh("ctest --test-dir pond/build"), HasSubstr("0 tests failed out of 2\n"));
    EXPECT_THAT(home.read("pond/build/CMakeCache.txt"), HasSubstr("weft_DIR:PATH=" + home.path("moved again")));
    EXPECT_THAT(home.read("pond/build/compile_commands.json"), HasSubstr("-ffp-contract=off"));
    EXPECT_EQ(scoreOf("weft -C pond run"), 1);
    EXPECT_THAT(sh("LD_DEBUG=files weft -C pond run --headless --steps 1 2>&1"), Not(HasSubstr(WEFT_BINARY_FOLDER)));
    if (isFile(WEFT_BINARY_FOLDER "/bin/weft_window.so")) {
        EXPECT_THAT(failureOf("weft -C pond run"), HasSubstr("display"));
    }

    sh("weft -C pond export dist; rm -r pond moved*");
    EXPECT_EQ(scoreOf("dist/play"), 1);
}

TEST_F(Route, TheUnpackedDebBuildsAGameAndDependsOnAllThatItLinks) {
    if (run(shell("command -v dpkg-shlibdeps")).status != 0) {
        GTEST_SKIP() << "this system has no dpkg-shlibdeps";
    }
    sh(R"(cpack --config "$BUILD/CPackConfig.cmake" -B "$PWD/out"; dpkg-deb -x out/weft_*.deb root)");
    const std::string depends = ", " + sh("dpkg-deb -f out/weft_*.deb Depends | sed 's/ ([^)]*)//g; s/ |/,/g; s/$/,/'");
    EXPECT_THAT(depends, HasSubstr(", libglm-dev,"));
    const std::string owners = sh(R"sh(
        objdump -p root/usr/bin/weft root/usr/lib/weft/*.so | awk '$1 == "NEEDED" && $2 !~ /^libweft_/ { print $2 }' |
            sort -u | sed "s|^|*/lib/$(c++ -dumpmachine)/|" | xargs dpkg-query -S | cut -d: -f1)sh");
    EXPECT_THAT(owners, HasSubstr("libtinyxml2"));
    for (const std::string_view owner : split(owners, "\n")) {
        EXPECT_THAT(depends, HasSubstr(", " + std::string(owner) + ","));
    }
    EXPECT_EQ(sh("dpkg-deb -c out/weft_*.deb | grep -v ' root/root ' || true"), "");
    EXPECT_EQ(sh("ls root/usr/bin"), "weft\n");

    weftFolder = home.path("root/usr/bin");
    sh("weft new pond; cmake -S pond -B pond/build" + kQuickBuild + "; cmake --build pond/build");
    EXPECT_THAT(home.read("pond/build/CMakeCache.txt"), HasSubstr("weft_DIR:PATH=" + home.path("root/usr")));
    EXPECT_EQ(scoreOf("weft -C pond run"), 1);
}

class GitRoute : public Workshop {
protected:
    /// Commits the working tree to a repository of its own, and gives a new game the manual's lines for FetchContent.
    void SetUp() override {
        if (run(shell(R"(git -C "$SOURCE" ls-files --error-unmatch CMakeLists.txt)")).status != 0) {
            GTEST_SKIP() << "the sources are in no git repository";
        }
        sh(R"(git init -q -b main weft
              git -C "$SOURCE" ls-files -z --cached --others --exclude-standard |
                  tar -C "$SOURCE" --null --ignore-failed-read -T - -c | tar -C weft -x
              git -C weft add -A
              git -C weft -c user.name=test -c user.email=test@example.invalid -c commit.gpgsign=false commit -qm all
              weft new pond)");
        home.write("pond/CMakeLists.txt", cmakeOf("docs/installing.md", "FetchContent"));
    }

    const std::string configure = R"(cmake -S pond -B pond/build -G Ninja -DWEFT_URL="file://$PWD/weft")";
};

TEST_F(GitRoute, BringsTheHostAndItsPluginsButNoTestSampleOrInstallRule) {
    const std::string targets = sh(configure + " >&2; ninja -C pond/build -t targets all | cut -d: -f1 | grep -v /");
    EXPECT_THAT(targets, HasSubstr("\nweft_window\n"));
    EXPECT_THAT(targets, Not(::testing::ContainsRegex("\n(test_|bench_|hello_world|install|package)")));
}

TEST_F(GitRoute, BuildsAndPlaysAGameForAServerThatHasNoOptionalPackage) {
    if (environmentVariable("WEFT_TEST_ALL").empty()) {
        GTEST_SKIP() << "this builds Weft again; ./dev test --all runs it";
    }
    sh(configure + kQuickBuild +
       " -DWEFT_WITH_PYTHON=OFF -DWEFT_WITH_WINDOW=OFF -DWEFT_WITH_AUDIO=OFF -DWEFT_WITH_INSPECTOR=OFF"
       " -DCMAKE_EXPORT_COMPILE_COMMANDS=ON; cmake --build pond/build --parallel "
       "\"${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}\"");
    // Nothing was sought, included or linked.
    const std::string optional = "'SFML|SDL2|X11|imgui|openal|python3|pybind11'";
    EXPECT_EQ(sh("grep -v -e ^// -e ^WEFT_ pond/build/CMakeCache.txt | grep -iE " + optional + " || true"), "");
    EXPECT_EQ(sh("ninja -C pond/build -t deps | grep ' /usr/' | grep -iE " + optional + " || true"), "");
    weftFolder = home.path("pond/build/_deps/weft-build/bin");
    EXPECT_EQ(sh("ldd \"$(command -v weft)\" | grep -iE " + optional + " || true"), "");

    EXPECT_THAT(sh("ctest --test-dir pond/build"), HasSubstr("0 tests failed out of 1\n"));
    EXPECT_EQ(scoreOf("weft -C pond run"), 1);
    EXPECT_THAT(failureOf("weft -C pond run"), HasSubstr("--headless"));
    sh("weft -C pond export dist; rm -rf pond");
    EXPECT_EQ(scoreOf("dist/play"), 1);
}

} // namespace weft::testing
