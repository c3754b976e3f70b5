// Keeps the fuzz targets working between runs of `./dev fuzz`.
#include <gmock/gmock.h>
#include <mutator.hpp>
#include <reader.hpp>
#include <seeds.hpp>

#include <algorithm>

namespace weft::fuzz {
namespace {

class EachReader : public ::testing::TestWithParam<std::string> {};

/// A seed that is refused leads a fuzzer nowhere, so this fails when a format leaves the stage behind.
TEST_P(EachReader, TakesOneOfItsSeedsAndSurvivesChangesToIt) {
    const Reader& reader = readerNamed(GetParam());
    const Seeds seeds = reader.seeds();
    std::string faults;
    const auto taken = std::ranges::find_if(seeds, [&](const std::string& seed) {
        const Verdict verdict = feed(reader, seed);
        faults += verdict.diagnostics.text() + verdict.brokenPromise;
        return verdict.diagnostics.errorCount() == 0 && verdict.brokenPromise.empty();
    });
    ASSERT_NE(taken, seeds.end()) << faults;

    Mutator mutator({*taken}, {});
    for (unsigned round = 0; round < 4; ++round) {
        const std::string changed = reader.shape == Shape::Binary ? taken->substr(0, taken->size() * round / 4)
                                                                  : mutator.changeXml(*taken, round);
        EXPECT_EQ(feed(reader, changed).brokenPromise, "") << changed;
    }
}

std::vector<std::string> readerNames() {
    std::vector<std::string> names;
    std::ranges::transform(readers(), std::back_inserter(names), &Reader::name);
    return names;
}

INSTANTIATE_TEST_SUITE_P(Fuzz, EachReader, ::testing::ValuesIn(readerNames()), [](const auto& each) {
    std::string name = each.param;
    std::ranges::replace(name, '-', '_');
    return name;
});

TEST(Verdicts, ARefusalIsNoFindingButAnExceptionOfTheLibraryIsOneEvenInAMessage) {
    const auto verdictOn = [](const std::function<void(Diagnostics&)>& read) {
        return feed({.read = [&read](std::string_view, Diagnostics& faults) { read(faults); }}, "").brokenPromise;
    };
    EXPECT_EQ(verdictOn([](Diagnostics&) { throw Error("refused"); }), "");
    EXPECT_EQ(verdictOn([](Diagnostics&) { require(false, "it holds"); }), "it holds");
    EXPECT_NE(verdictOn([](Diagnostics&) { throw std::out_of_range("far"); }), "");
    EXPECT_NE(verdictOn([](Diagnostics& faults) { faults.error({}, std::bad_alloc().what()); }), "");
}

TEST(Words, AreTheShortTextsOfAReadersCode) {
    EXPECT_THAT(wordsIn({"services/input"}), ::testing::IsSupersetOf({"EventName", "DeadZone"}));
}

} // namespace
} // namespace weft::fuzz
