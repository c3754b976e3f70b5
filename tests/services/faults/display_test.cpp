#include "small_game.hpp"

#include <csignal>

namespace weft::testing {
namespace {

/// The parameter says whether the inspector is open.
struct LostDisplay : SmallGame, ::testing::WithParamInterface<bool> {};

TEST_P(LostDisplay, EndsTheRunAsIfThePlayerHadQuit) {
    Process server({{"Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "400x300x24"}});
    ASSERT_TRUE(eventually([&] { return server.out().ends_with('\n'); }));
    const std::string display = ':' + std::string(trim(server.out()));
    Process game(shell(fmt::format("DISPLAY={} ALSOFT_DRIVERS=null exec weft run --record r.weftrec --state s.json "
                                   "--set Scribe.Writes=farewell --set Inspector.Open={}",
                                   display, GetParam())));
    ASSERT_TRUE(says(game, "running"));
    server.signal(SIGTERM);
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.status, 1);
    EXPECT_THAT(outcome.err, ::testing::EndsWith("the display " + display + " was lost; the game ends\n"));
    EXPECT_THAT(home.read("player/weft-games/Small/farewell.xblock"), HasSubstr("Jack"));
    EXPECT_THAT(home.read("game/s.json"), HasSubstr("Jack"));
    EXPECT_THAT(sh("weft replay r.weftrec"), HasSubstr(" match"));
}

INSTANTIATE_TEST_SUITE_P(Inspector, LostDisplay, ::testing::Bool());

} // namespace
} // namespace weft::testing
