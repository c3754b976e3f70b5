#include "workshop.hpp"

#include <weft/testing/virtual_display.hpp>

#include <set>

namespace weft::testing {

class Export : public Workshop {
protected:
    void SetUp() override { newBuiltGame(); }

    /// Of the libraries that the files of an export name, those that the loader takes from outside it.
    [[nodiscard]] std::set<std::string> borrowedBy(const std::string& folder, const std::string& loaderLog) const {
        home.write("log", loaderLog);
        const std::string names = sh(R"sh(
            find "$1" -type f \( -name '*.so*' -o -name weft \) -exec objdump -p {} + |
                awk '$1 == "NEEDED" { print $2 }' | sort -u | while read -r library; do
                    if [ ! -f "$1/lib/weft/$library" ] || grep 'calling init: ' log | grep -F "/$library" | grep -vF "$PWD/$1/" >&2; then
                        echo "${library%%.so*}"
                    fi
                done | grep -v ^ld-linux)sh",
                                     {folder});
        const std::vector<std::string_view> each = split(names, "\n");
        return {each.begin(), each.end()};
    }

    /// What a desktop has: the C and C++ libraries, the display, its drivers, ALSA, FreeType and HarfBuzz.
    const std::set<std::string> desktop{"libc",        "libm",        "libmvec",    "libdl",        "libpthread",
                                        "librt",       "libresolv",   "libstdc++",  "libgcc_s",     "libz",
                                        "libGL",       "libOpenGL",   "libGLX",     "libdrm",       "libgbm",
                                        "libX11",      "libxcb",      "libX11-xcb", "libasound",    "libwayland-client",
                                        "libfreetype", "libharfbuzz", "libexpat",   "libgpg-error", "libuuid",
                                        "libcom_err"};
};

TEST_F(Export, PlaysTheSameRunFromAnyPlaceWithTheGameGoneAndWritesNothing) {
    const Json expected = swim("weft -C pond run");
    sh(R"(weft -C pond export dist; rm -r pond; mv dist "it's a \"game\": \$1"; chmod -R a-w it*; ln -s it*/play link)");
    const std::string before = contents();
    EXPECT_EQ(swim("env -i -C / \"$PWD/link\"").at("hash"), expected.at("hash"));
    EXPECT_EQ(contents(), before);
    // The player's files stay under the game's name, whatever the folder is called.
    EXPECT_THAT(sh("it*/bin/weft -C it* config Game.Name; chmod -R u+w it*"), HasSubstr("Game.Name = pond"));
}

TEST_F(Export, InAWindowItLoadsOnlyItsOwnLibrariesAndThoseOfADesktop) {
    if (!isFile(WEFT_BINARY_FOLDER "/bin/weft_window.so")) {
        GTEST_SKIP() << "this build has no window";
    }
    sh("weft -C pond export dist");
    const VirtualDisplay display;
    // Even where the player's own search path leads to the build.
    const Outcome outcome =
        run(display.on(shell(R"(LD_LIBRARY_PATH="$BUILD/lib/weft" LD_DEBUG=files dist/play --steps 3)")));
    ASSERT_EQ(outcome.status, 0) << outcome.err.substr(outcome.err.size() -
                                                       std::min<std::size_t>(outcome.err.size(), 3000));
    EXPECT_THAT(outcome.err, HasSubstr("calling init: " + home.path("dist/bin/../lib/weft/libsfml-graphics")));
    EXPECT_EQ(outcome.err.find(WEFT_BINARY_FOLDER), std::string::npos);
    EXPECT_THAT(borrowedBy("dist", outcome.err), ::testing::IsSubsetOf(desktop));
    EXPECT_EQ(sh("objdump -p dist/bin/weft dist/plugins/* dist/lib/weft/*.so* | awk '/R(UN)?PATH/ { print $1, $2 }'"),
              "RPATH $ORIGIN/../lib/weft\n");
}

TEST_F(Export, CarriesAPluginFromAnywhereWithItsOwnLibraries) {
    sh(R"(echo "[Game.Plugins]
              =$1" >> pond/Config.ini; weft -C pond export dist)",
       {WEFT_DIVER_PLUGIN});
    const std::string log = sh("LD_DEBUG=files dist/bin/weft -C dist config Diver.Weight 2>&1");
    EXPECT_THAT(log, HasSubstr("Diver.Weight = 7"));
    EXPECT_EQ(sh(R"(grep -rlF "$BUILD/" dist/plugins dist/bin || true)"), "");
    EXPECT_EQ(log.find(WEFT_BINARY_FOLDER), std::string::npos);
    EXPECT_EQ(scoreOf("dist/play"), 1);
}

TEST_F(Export, CarriesTheOptionalPluginsOnlyWhenTheyAreWanted) {
    const auto carries = [this](const std::string& plugin) { return isFile(home.path("dist/lib/weft/" + plugin)); };
    const auto isBuilt = [](const std::string& plugin) { return isFile(WEFT_BINARY_FOLDER "/bin/" + plugin); };
    sh("weft -C pond export dist");
    EXPECT_FALSE(carries("weft_inspector.so") || carries("weft_audio.so") || carries("weft_script.so"));
    EXPECT_THAT(sh("ls dist/lib/weft"), Not(::testing::ContainsRegex("python|openal|hello_world")));

    // A WAV file of two samples.
    using namespace std::string_view_literals;
    home.write("pond/assets/quack.wav", "RIFF\x28\0\0\0WAVEfmt \x10\0\0\0\1\0\1\0\x40\x1F\0\0\x80\x3E\0\0\2\0\x10\0"
                                        "data\4\0\0\0\0\x10\0\x20"sv);
    sh("weft -C pond export dist --with-inspector");
    EXPECT_EQ(carries("weft_inspector.so"), isBuilt("weft_inspector.so"));
    EXPECT_EQ(carries("weft_audio.so"), isBuilt("weft_audio.so"));
    EXPECT_THAT(borrowedBy("dist", ""), ::testing::IsSubsetOf(desktop));
}

TEST_F(Export, KeepsTheSettingsAndTheirMacrosButNoPathOfTheAuthors) {
    home.write("pond/ConfigCommon.ini", "[AssetWeb.Linux]\nPath = /nowhere\n[Pond]\nKeeper = $(KEEPER)\n");
    sh(R"(printf '[AssetWeb.Linux]\nPath = %s\n[Pond]\nMotto = " a ; b "\nNotes = README.md\n' "$PWD/pond/assets" >> pond/Config.ini)");
    EXPECT_THAT(sh("KEEPER=author weft -C pond export dist --set Game.Seed=9 2>&1"),
                HasSubstr("Config.ini:18: warning: README.md is not exported"));
    const std::string settings = sh("rm -r pond; KEEPER=player dist/bin/weft -C dist config");
    for (const char* line : {"Pond.Keeper = player", " a ; b ", "Game.Seed = 9", "AssetWeb.Watch = false"}) {
        EXPECT_THAT(settings, HasSubstr(line));
    }
    EXPECT_THAT(sh("cat dist/*.ini"), Not(::testing::ContainsRegex("/nowhere|/pond/")));
}

TEST_F(Export, CarriesTheNoticesOfTheLibrariesThatItCopies) {
    if (!isFile("/usr/share/doc/zlib1g/copyright")) {
        GTEST_SKIP() << "this system does not keep notices where Debian does";
    }
    sh(R"sh(weft -C pond export dist; package=$(basename /usr/share/doc/libzip[0-9]*)
            cmp "/usr/share/doc/$package/copyright" "dist/share/licenses/$package.txt")sh");
}

TEST_F(Export, ReplacesAnEarlierExportWhole) {
    sh(R"(cp "$1" pond/build/diver.so; weft -C pond export dist --set Game.Plugins=game --set Game.Plugins=diver
          test -f dist/plugins/diver.so; weft -C pond export dist)",
       {WEFT_DIVER_PLUGIN});
    EXPECT_EQ(sh("ls -A . dist/plugins"), ".:\ndist\npond\n\ndist/plugins:\ngame.so\n");
}

TEST_F(Export, ChangesNothingWhenItFails) {
    sh("weft -C pond export dist; mkdir mine; touch mine/work");
    const auto expectRefusal = [this](const std::string& script, const std::string& cause) {
        const std::string before = contents();
        EXPECT_THAT(failureOf(script), HasSubstr(cause));
        EXPECT_EQ(contents(), before) << script;
    };
    expectRefusal("weft -C pond export mine", "is no export");
    expectRefusal("weft -C pond export mine/work", "is no export");
    expectRefusal("weft -C pond export pond", "is no export");
    expectRefusal("weft -C pond export pond/assets/dist", "among the game's assets");
    expectRefusal("weft -C pond export dist --set Game.Plugins=unbuilt", "there is no plugin unbuilt");
    expectRefusal("trap '' XFSZ; ulimit -f 2000; weft -C pond export dist", "cannot write");
    sh("touch dist/bin/icon.png");
    expectRefusal("weft -C pond export dist", "icon.png: error: no export wrote this");
    sh("sed -i s/urn:image:duck/urn:image:dukc/ pond/assets/models/Duck.flat");
    expectRefusal("weft -C pond export other", "Duck.flat:5: error: no asset matches urn:image:dukc");
}

} // namespace weft::testing
