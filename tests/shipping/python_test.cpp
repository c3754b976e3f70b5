// A game with no compiler, from `weft new --python` to a folder that needs no Python.
#include "workshop.hpp"

namespace weft::testing {

class PythonGame : public Workshop {
protected:
    void SetUp() override {
        if (!isFile(WEFT_BINARY_FOLDER "/bin/weft_script.so")) {
            GTEST_SKIP() << "this build has no Python";
        }
        advice = sh("weft new --python pond");
    }

    /// Adds a script whose top level runs at the start.
    void addScript(const std::string& text) const {
        home.write("pond/assets/probe.py", "import weft\nclass Probe(weft.Behavior): pass\n" + text);
    }

    std::string advice;
};

TEST_F(PythonGame, PlaysAndPassesItsTestWithNothingBuilt) {
    EXPECT_THAT(advice, ::testing::EndsWith("  cd pond\n  weft run\n"));
    EXPECT_EQ(sh("weft -C pond check --strict --unused 2>&1; find pond -name '*.cpp' -o -name 'CMake*'"), "");
    const std::string before = contents();
    EXPECT_THAT(sh("pond/tests/play.sh"), HasSubstr("passed: the duck swam to the bread"));
    const Json state = Json::parse(sh("weft -C pond run --headless --steps 3600 --state -"));
    EXPECT_GE(propertiesIn(state, "FishScore").at("Score"), 8);
    EXPECT_LE(state.at("entities").size(), 14U);
    EXPECT_EQ(Json::parse(sh("echo 4 down KEY_ESCAPE | weft -C pond run --headless --steps 99 --input - --state -"))
                  .at("step"),
              5);
    EXPECT_EQ(contents(), before);

    sh(R"(sed -i 's/"Ate"/"Missed"/' pond/assets/scripts/game.py)");
    EXPECT_THAT(failureOf("pond/tests/play.sh >&2"), HasSubstr("the duck did not eat"));
}

TEST_F(PythonGame, ItAndAnInstalledWeftHaveTheStubs) {
    sh(R"(cmake --install "$BUILD/services/script" --prefix "$PWD/prefix"
          for copy in pond/typings prefix/share/weft/stubs; do diff -r "$SOURCE/services/script/stubs" $copy; done)");
}

TEST_F(PythonGame, ItsExportPlaysTheSameRunAnywhereWithoutTheSystemsPython) {
    addScript(R"(
import bz2, ctypes, decimal, importlib.machinery, lzma, numpy, os, sqlite3, ssl, sys
assert numpy.linalg.solve([[2.0]], [6.0])[0] == 3 and lzma.decompress(lzma.compress(b"a")) == b"a"
assert sqlite3.connect(":memory:").execute("select 1 + 1").fetchall() == [(2,)]
if "PLACES" in os.environ:
    importlib.machinery.SourceFileLoader.source_to_code = None
    import fractions
    files = [getattr(module, "__file__", None) or "" for module in list(sys.modules.values())]
    mapped = [line.split(maxsplit=5)[-1].strip() for line in open("/proc/self/maps")]
    parts = ("python", "blas", "lapack", "sqlite", "ssl", "crypto", "lzma", "bz2", "ffi")
    mapped = [file for file in mapped if any(part in file for part in parts) and not file.startswith("/memfd:")]
    print(*(os.path.realpath(each) for each in files + mapped + sys.path if each.startswith("/")), sep="\n")
)");
    const Json expected = swim("weft -C pond run");
    // An archive need not keep the times of files.
    sh(R"(weft -C pond export dist; rm -r pond; mv dist "Zoë's: \$1"; find Zo* -exec touch -d 2001-01-01 {} +
          chmod -R a-w Zo*; ln -s Zo*/play link; touch stamp)");
    EXPECT_EQ(swim("env -i -C / PYTHONHOME=/usr \"$PWD/link\"").at("hash"), expected.at("hash"));
    const std::string places = sh("PLACES= ./link --headless --steps 1");
    EXPECT_EQ(sh("find Zo* -newer stamp -type f; chmod -R u+w Zo*"), "");
    for (const char* part : {"/libpython3", "/numpy/linalg/", "/libblas", "/fractions.py"}) {
        EXPECT_THAT(places, HasSubstr(part));
    }
    EXPECT_THAT(split(places, "\n"), ::testing::Each(::testing::StartsWith(realPath(home.path()) + "/Zoë's: $1/")));
    if (isFile("/usr/share/doc/python3-numpy/copyright")) {
        sh("cmp /usr/share/doc/python3-numpy/copyright Zo*/share/licenses/python3-numpy.txt");
    }
}

TEST_F(PythonGame, ItsExportCarriesAPackageOnlyIfItIsImportedOrNamed) {
    addScript("try:\n    import a_package_of_some_players\nexcept ImportError:\n    print(__import__('num' 'py').e)");
    sh("weft -C pond export dist");
    EXPECT_THAT(sh("ls dist/lib/weft dist/lib/weft/python/lib/*"),
                Not(::testing::ContainsRegex("numpy|libreadline|libncurses|tkinter|\ntest\n")));
    EXPECT_THAT(failureOf("dist/play --headless --steps 1"), HasSubstr("No module named 'numpy'"));
    EXPECT_THAT(failureOf("weft -C pond export dist --python-package nunpy"), HasSubstr("has no package nunpy"));
    EXPECT_THAT(sh("weft -C pond export --python-package numpy dist; dist/play --headless --steps 1"),
                HasSubstr("2.718"));
}

TEST_F(PythonGame, ItsExportHasAModsAssetsButNotItsBarredScripts) {
    home.write("pond/mod/game.py", "raise SystemExit('the mod ran')");
    home.write("pond/mod/sign.txt", "snow");
    addScript("SIGN = 'urn:sign'");
    sh("printf '[AssetWeb]\\nMods = mod\\n' >> pond/Config.ini; weft -C pond export dist; rm -r pond");
    EXPECT_EQ(sh("dist/bin/weft -C dist resolve urn:sign 2>&1"), "sign.txt\n");
    EXPECT_EQ(scoreOf("dist/play"), 1);
}

} // namespace weft::testing
