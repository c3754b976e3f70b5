#include <weft/core/random.hpp>
#include <weft/core/utf8.hpp>
#include <weft/testing/errors.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace weft {
namespace {

using testing::errorOf;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Each entry as `line[section]key=<value>`, and then the diagnostics.
std::string iniEntries(std::string_view text) {
    Diagnostics diagnostics;
    std::string shown;
    for (const IniEntry& entry : parseIni({text, "f"}, diagnostics)) {
        shown += fmt::format("{}[{}]{}=<{}> ", entry.line, entry.section, entry.key, entry.value);
    }
    return shown + diagnostics.text();
}

TEST(Ini, GivesEveryEntryInOrderWithItsLine) {
    EXPECT_EQ(iniEntries("top=1\n; note\n\n[ A.b ] ; note\n# note\nk = x=y\nk: urn:a\n=only\nempty ="),
              "1[]top=<1> 6[A.b]k=<x=y> 7[A.b]k=<urn:a> 8[A.b]=<only> 9[A.b]empty=<> ");
}

TEST(Ini, AnIndentedLineIsNoContinuation) {
    EXPECT_EQ(iniEntries("[A]\na=1\n  b=2\n\t[B]\n\u00A0c=3"), "2[A]a=<1> 3[A]b=<2> 5[B]c=<3> ");
}

TEST(Ini, LongValuesCommentsAndNamesLoseNothing) {
    for (const std::size_t length : {48U, 49U, 50U, 190U}) {
        const std::string name(length, 'n');
        EXPECT_EQ(iniEntries(fmt::format("[{0}]\n{0} = 1\n[{0}]\n[n]\n=2", name)),
                  fmt::format("2[{0}]{0}=<1> 5[n]=<2> ", name));
    }
    for (const std::size_t length : {194U, 195U, 196U, 197U, 198U, 199U, 200U, 5000U}) {
        const std::string text(length, 'x');
        EXPECT_EQ(iniEntries(fmt::format(";{0}\nk={0}\nq=\"{0} ; \" ;{0}\nz=1", text)),
                  fmt::format("2[]k=<{0}> 3[]q=<{0} ; > 4[]z=<1> ", text));
    }
}

TEST(Ini, ANamePastTheLimitIsNeitherReadNorWritten) {
    for (const std::size_t length : {191U, 5000U}) {
        const std::string name(length, 'n');
        for (const std::string& line : {"[" + name + "]", name + "=1"}) {
            EXPECT_THAT(iniEntries("\n" + line),
                        ::testing::AllOf(StartsWith("f:2: error"), HasSubstr("limit of 190 bytes")));
        }
        EXPECT_THAT(errorOf([&] { return withIniEntry({"", "f"}, {name, "k", "a"}); }),
                    HasSubstr("limit of 190 bytes"));
    }
}

TEST(Ini, ACommentInsideAHeaderIsReported) {
    EXPECT_THAT(iniEntries("\n[A ; b]"), StartsWith("f:2: error: cannot read"));
}

TEST(Ini, OnlyASemicolonAfterASpaceOrAHashBetweenSpacesStartsACommentInAValue) {
    EXPECT_EQ(iniEntries("a = media  # checked\nb = Level #2 #\nc = C# x"),
              "1[]a=<media> 2[]b=<Level #2> 3[]c=<C# x> ");
    EXPECT_EQ(iniEntries("a=x;y ; note\nb=#fff\t;note\nc= ; note"), "1[]a=<x;y> 2[]b=<#fff> 3[]c=<> ");
}

TEST(Ini, QuotesAroundAWholeValueKeepWhatIsInside) {
    EXPECT_EQ(iniEntries(R"(a = " x ; ""y"" " ; note)"), R"(1[]a=< x ; "y" > )");
    EXPECT_EQ(iniEntries(R"(a = "C:\dir\")"), R"(1[]a=<C:\dir\> )");
    EXPECT_EQ(iniEntries(R"(a = "x" and "y")"), R"(1[]a=<"x" and "y"> )");
    EXPECT_EQ(iniEntries(R"(a = "")"), "1[]a=<> ");
}

TEST(Ini, EveryFaultyLineIsReportedAndTheRestAreRead) {
    const std::string shown = iniEntries("[A\nword\nk=1\n[B] x=1\nlast ; k=2");
    EXPECT_THAT(shown, StartsWith("3[]k=<1> f:1: error: cannot read \"[A\"; a line is [Section]"));
    for (const char* place : {"f:2: error: cannot read \"word\"", "f:4: error", "f:5: error"}) {
        EXPECT_THAT(shown, HasSubstr(place));
    }
}

TEST(Ini, ALongFaultyLineIsQuotedInWholeCharacters) {
    std::string line = "x";
    for (int count = 0; count < 100; ++count) {
        line += "é";
    }
    EXPECT_TRUE(isUtf8(iniEntries(line)));
}

TEST(IniEdit, ReplacesAKeysLinesAndKeepsAllOthers) {
    const Source source{"; mine\n[A]\nK = 1\nother = 2 ; why\nk = 3\n[B]\nk = 4", "f"};
    EXPECT_EQ(withIniEntry(source, {"a", "k", "9"}), "; mine\n[A]\nk = 9\nother = 2 ; why\n[B]\nk = 4\n");
}

TEST(IniEdit, AddsToTheSectionOrMakesIt) {
    const Source source{"[A]\na = 1\n[B]\nb = 2\n", "f"};
    EXPECT_EQ(withIniEntry(source, {"A", "n", "9"}), "[A]\na = 1\nn = 9\n[B]\nb = 2\n");
    EXPECT_EQ(withIniEntry(source, {"C", "n", "9"}), "[A]\na = 1\n[B]\nb = 2\n\n[C]\nn = 9\n");
    EXPECT_EQ(withIniEntry({"", "f"}, {"C", "n", "9"}), "[C]\nn = 9\n");
}

TEST(IniEdit, AnyOneLineValueReadsBack) {
    const std::string_view letters = " \t\";#=:[]a\\";
    Random random(1, "ini");
    for (int trial = 0; trial < 3000; ++trial) {
        std::string value;
        for (auto length = random.below(7); length > 0; --length) {
            value += letters[random.below(letters.size())];
        }
        ASSERT_EQ(iniEntries(withIniEntry({"", "f"}, {"S", "k", value})), "2[S]k=<" + value + "> ");
    }
}

TEST(IniEdit, RefusesWhatWouldNotReadBackAndAFileThatIsFaulty) {
    for (const IniEntry& entry : {IniEntry{"S", "k", "a\nb"}, IniEntry{"S", "k=", "a"}, IniEntry{"S]", "k", "a"},
                                  IniEntry{"S", " k", "a"}, IniEntry{"S", "k", "\xFF"}}) {
        EXPECT_THAT(errorOf([&] { return withIniEntry({"", "f"}, entry); }), HasSubstr("cannot be written"));
    }
    EXPECT_THAT(errorOf([] { return withIniEntry({"\noops", "f"}, {"S", "k", "a"}); }), StartsWith("f:2: error"));
}

TEST(Ini, AFilePastTheLimitIsRefusedWhoeverReadIt) {
    const std::string bytes(kMaxIniBytes + 1, ';');
    const std::string refusal = "f: error: this file is larger than the limit of 16 MB";
    EXPECT_THAT(iniEntries(bytes), StartsWith(refusal));
    EXPECT_THAT(errorOf([&] { return withIniEntry({bytes, "f"}, {"A", "b", "c"}); }), StartsWith(refusal));
}

} // namespace
} // namespace weft
