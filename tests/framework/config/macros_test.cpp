#include "settings.hpp"

#include <weft/testing/scoped_variable.hpp>

#include <fmt/core.h>

namespace weft::testing {
namespace {

using ::testing::HasSubstr;

/// Keys k0 to k`levels`, each of which holds the one before it `copies` times.
std::string macroTower(const std::string& base, int levels, int copies) {
    std::string text = "[A]\nk0 = " + base;
    for (int level = 1; level <= levels; ++level) {
        text += fmt::format("\nk{} = ", level);
        for (int copy = 0; copy < copies; ++copy) {
            text += fmt::format("$(k{})", level - 1);
        }
    }
    return text;
}

TEST_F(Settings, SourceBaseDirIsTheFolderOfTheFileThatHoldsTheLine) {
    add("[A]\nroot = $(SourceBaseDir)/media", "/common/ConfigCommon.ini");
    add("[A]\nboth = $(root) $(sourcebasedir)");
    EXPECT_EQ(config.get("A.both"), "/common/media /game");
}

TEST_F(Settings, AMacroSeesTheFinalValueOfAKeyInAnySection) {
    config.declare({.name = "B.base", .fallback = "b"});
    add("[A]\nk = $(near)$( B.Base )$(top)\nnear = 1");
    add("top = t");
    config.addOverride("A.near=2");
    EXPECT_EQ(config.get("A.k"), "2bt");
}

TEST_F(Settings, AMacroThatIsNoKeyIsAVariableWhoseTextIsNotExpanded) {
    const ScopedVariable first("WEFT_TEST_ONE", "$(x)");
    const ScopedVariable second("WEFT_TEST_TWO", "variable");
    const ScopedVariable empty("WEFT_TEST_EMPTY", "");
    add("[A]\nk = $(WEFT_TEST_ONE) $(WEFT_TEST_TWO)$(WEFT_TEST_EMPTY)\nweft_test_two = key\n"
        "[B]\nweft_test_two = $(WEFT_TEST_TWO)");
    EXPECT_EQ(config.get("A.k"), "$(x) key");
    EXPECT_EQ(config.get("B.weft_test_two"), "variable");
}

TEST_F(Settings, EscapedTextAndTextSetWhileRunningAreNotExpanded) {
    for (const std::string text : {"$(a)", "$$(a)", "$($(", "5$ (b) $"}) {
        add("[A]\nk = " + escapeMacros(text));
        EXPECT_EQ(config.get("A.k"), text);
        config.set("A.running", text);
        EXPECT_EQ(config.get("A.running"), text);
    }
}

TEST_F(Settings, ACycleOfMacrosIsAnErrorThatNamesItsKeys) {
    add("[A]\nx = $(y)\ny = $(B.z)\nself = $(self)\n[B]\nz = $(A.x)");
    EXPECT_EQ(faultIn("A.x"), "/game/Config.ini:2: error: macros form a cycle: A.x -> A.y -> B.z -> A.x");
    EXPECT_THAT(faultIn("A.self"), HasSubstr("cycle: A.self -> A.self"));
    EXPECT_THAT(validated(), HasSubstr("macros form a cycle"));
}

TEST_F(Settings, AFaultyMacroIsReportedAtItsLine) {
    add("[A]\na = $(SourceBasDir)\nb = $(open\nc = $(many)\nmany = 1\nmany = 2\nd = $(a)");
    EXPECT_EQ(faultIn("A.a"), "/game/Config.ini:2: error: $(SourceBasDir) is neither a key nor an environment "
                              "variable; did you mean SourceBaseDir?");
    EXPECT_THAT(faultIn("A.b"), HasSubstr(":3: error: a macro in A.b has no closing bracket"));
    EXPECT_THAT(faultIn("A.c"), HasSubstr(":4: error: A.many has 2 values"));
    EXPECT_EQ(faultIn("A.d"), faultIn("A.a"));
}

TEST_F(Settings, MacrosStopAtTheirLimitsOfDepthAndSize) {
    add(macroTower("x", 64, 1));
    EXPECT_EQ(config.get("A.k63"), "x");
    EXPECT_THAT(faultIn("A.k64"), HasSubstr("deeper than the limit of 64"));
    add(macroTower("x", 60, 2) + "\nlist = $(k20)\nlist = $(k20)");
    EXPECT_EQ(config.get("A.k20").size(), 1U << 20U);
    EXPECT_THAT(faultIn("A.k60"), HasSubstr("limit of 1 MB"));
    EXPECT_THAT(faultIn("A.list"), HasSubstr("limit of 1 MB"));
    add(macroTower("", 60, 2));
    EXPECT_EQ(config.get("A.k60"), "");
}

TEST_F(Settings, AFloodOfUnknownMacrosIsReportedWithNoSearchForEach) {
    std::string text = "[A]\nfolder = x\n";
    for (int key = 0; key < 5000; ++key) {
        text += fmt::format("k{} = $(foldr)\n", key);
    }
    add(text);
    ASSERT_THAT(faultIn("A.k0"), ::testing::EndsWith("$(foldr) is neither a key nor an environment variable"));
    config.validate(diagnostics);
    EXPECT_EQ(diagnostics.errorCount(), 5000U);
}

} // namespace
} // namespace weft::testing
