#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>

#include <gmock/gmock.h>

namespace weft {
namespace {

using ::testing::EndsWith;
using ::testing::HasSubstr;

TEST(Diagnostic, ReadsAsFileLineSeverityMessageAndHint) {
    EXPECT_EQ((Diagnostic{Severity::Error, {"a.ini", 14}, "no such key", "did you mean b?"}.text()),
              "a.ini:14: error: no such key; did you mean b?");
    EXPECT_EQ((Diagnostic{Severity::Warning, {"a.ini"}, "odd"}.text()), "a.ini: warning: odd");
    EXPECT_EQ((Diagnostic{Severity::Note, {}, "chosen"}.text()), "weft: note: chosen");
}

TEST(Diagnostic, AFloodOfFaultsSearchesForOnlyAFewHints) {
    Diagnostics diagnostics;
    std::size_t searches = 0;
    const auto report = [&](int line, int name) {
        diagnostics.reportWithHint({Severity::Error, {"a", line}, std::to_string(name)},
                                   [&] { return ++searches, "hint"; });
    };
    for (int line = 1; line <= 500; ++line) {
        report(line, line);
    }
    EXPECT_EQ(diagnostics.all().back().text(), "a:500: error: 500");
    report(501, 1);
    EXPECT_EQ(diagnostics.all().back().text(), "a:501: error: 1; hint");
    EXPECT_EQ(searches, Diagnostics::kMaxSearches);
    diagnostics.allowRepeats();
    report(500, 500);
    EXPECT_EQ(diagnostics.all().back().text(), "a:500: error: 500; hint");
}

TEST(Diagnostic, ShowsOnlyFilesBelowTheCurrentFolderAsRelative) {
    const std::string here = absolutePath(".");
    EXPECT_EQ((Location{here + "/media/a.flat", 3}.text()), "media/a.flat:3");
    EXPECT_EQ((Location{here + "2/a.flat", 3}.text()), here + "2/a.flat:3");
}

TEST(Diagnostics, CountsARepeatedErrorButShowsItOnce) {
    int shown = 0;
    Diagnostics diagnostics([&shown](const Diagnostic&) { ++shown; });
    diagnostics.error({"a", 1}, "bad");
    diagnostics.error({"a", 1}, "bad");
    diagnostics.warning({"a", 2}, "odd");
    diagnostics.note({"a", 3}, "so");
    EXPECT_EQ(diagnostics.errorCount(), 2U);
    EXPECT_EQ(shown, 3);
    EXPECT_EQ(diagnostics.text(), "a:1: error: bad\na:2: warning: odd\na:3: note: so\n");
}

TEST(Diagnostics, AFloodOfWarningsHidesNeitherTheFirstErrorNorThatSomeAreLeftOut) {
    for (const int warnings : {999, 1000, 1001, 1500}) {
        Diagnostics diagnostics;
        for (int line = 1; line <= warnings; ++line) {
            diagnostics.warning({"a", line}, "odd");
        }
        for (int line = 1; line <= 3; ++line) {
            diagnostics.error({"b", line}, "bad");
        }
        EXPECT_EQ(diagnostics.errorCount(), 3U);
        EXPECT_LE(diagnostics.all().size(), Diagnostics::kMaxKept + 2);
        EXPECT_THAT(diagnostics.text(), HasSubstr("b:1: error: bad")) << warnings;
        EXPECT_THAT(diagnostics.text(), HasSubstr("the rest are left out")) << warnings;
    }
}

TEST(Diagnostics, ASinkMayReport) {
    std::vector<std::string> shown;
    Diagnostics diagnostics([&](const Diagnostic& diagnostic) {
        if (diagnostic.severity == Severity::Error) {
            diagnostics.note({}, "echo");
        }
        shown.push_back(diagnostic.message);
    });
    diagnostics.error({}, "a message too long to be kept inside its string");
    EXPECT_THAT(shown, ::testing::ElementsAre("echo", "a message too long to be kept inside its string"));
}

template <class Thrown>
std::string textOfCaught(const Thrown& thrown) {
    try {
        throw Thrown(thrown);
    } catch (...) {
        return currentError("in Think: ").diagnostic().text();
    }
}

TEST(Error, AnyExceptionBecomesAnErrorWithItsContext) {
    EXPECT_EQ(textOfCaught(Error({"a", 2}, "bad", "mend it")), "a:2: error: in Think: bad; mend it");
    EXPECT_EQ(textOfCaught(std::logic_error("oops")), "weft: error: in Think: oops");
    EXPECT_THAT(textOfCaught(7), EndsWith("no std::exception"));
}

} // namespace
} // namespace weft
