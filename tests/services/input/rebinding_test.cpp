#include "maps.hpp"

#include <weft/core/names.hpp>
#include <weft/core/random.hpp>
#include <weft/input/saved_bindings.hpp>
#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

class RebindingAMap : public ::testing::Test {
protected:
    RebindingAMap() { keys.load(loaded(mapText(shipped)), {}, diagnostics); }

    /// Starts again, as a later run would, from the saved text and a release's map.
    void restartWith(const std::string& events) {
        const std::string text = SavedBindings{{{{"Map", 0}, keys.changes()}}}.text();
        keys.load(loaded(mapText(events)), SavedBindings::load({text, "saved"}, diagnostics).changes[{"Map", 0}],
                  diagnostics);
    }

    [[nodiscard]] std::string controlsOf(std::string_view name) const {
        std::vector<std::string> texts;
        for (const Binding& binding : keys.map().at(name).bindings) {
            texts.push_back(binding.text());
        }
        return join(texts, " ");
    }

    const std::string shipped = event("TAKE", on("KEY_N", R"(Hold="0.5")") + on("GP_BUTTON_L1")) +
                                event("DROP", on("KEY_M") + on("KEY_M", R"(Taps="2")")) + event("MOVE", wasd());
    Diagnostics diagnostics;
    Rebinding keys;
};

TEST_F(RebindingAMap, ReplacesAddsAndRemovesAndKeepsTheTiming) {
    keys.bind({"TAKE"}, Chord::parse("CTRL+KEY_P"));
    keys.bind({"TAKE", 2}, Chord::parse("GP_AXIS_LEFT_X-"));
    keys.unbind({"TAKE", 1});
    EXPECT_EQ(controlsOf("TAKE"), "CTRL+KEY_P GP_AXIS_LEFT_X-");
    EXPECT_EQ(keys.map().at("TAKE").bindings[0].hold, 0.5F);
    EXPECT_EQ(keys.map().at("TAKE").bindings[1].flags, 3U);
}

TEST_F(RebindingAMap, TellsWhatAChordWouldConflictWith) {
    EXPECT_THAT(keys.conflicts({"DROP"}, Chord::parse("KEY_A")), ElementsAre(BindingSlot{"MOVE", 0, 2}));
    EXPECT_THAT(keys.conflicts({"MOVE", 0, 0}, Chord::parse("KEY_S")), ElementsAre(BindingSlot{"MOVE", 0, 1}));
    EXPECT_THAT(keys.conflicts({"DROP"}, Chord::parse("KEY_M")), IsEmpty());
}

TEST_F(RebindingAMap, SwapsWithWhatHadTheChordOrChangesNothing) {
    EXPECT_TRUE(keys.bindOrSwap({"DROP"}, Chord::parse("KEY_A")));
    EXPECT_EQ(keys.chordOf({"DROP"}), Chord::parse("KEY_A"));
    EXPECT_EQ(keys.chordOf({"MOVE", 0, 2}), Chord::parse("KEY_M"));
    EXPECT_TRUE(keys.bindOrSwap({"DROP"}, Chord::parse("CTRL+KEY_P")));
    EXPECT_FALSE(keys.bindOrSwap({"DROP"}, Chord::parse("KEY_W"))) << "a d-pad takes no modifier in return";
    EXPECT_FALSE(keys.bindOrSwap({"MOVE"}, Chord::parse("CTRL+KEY_Q")));
    EXPECT_FALSE(keys.bindOrSwap({"DROP", 2}, Chord::parse("KEY_W"))) << "a new binding has nothing to give";
    EXPECT_EQ(keys.chordOf({"DROP", 2}), std::nullopt);
    EXPECT_EQ(keys.changes().size(), 2);
}

TEST_F(RebindingAMap, SavesOnlyTheDifferences) {
    keys.bind({"TAKE"}, Chord::parse("KEY_P"));
    keys.bind({"TAKE"}, Chord::parse("KEY_N"));
    keys.bind({"DROP", 1}, Chord::parse("KEY_X"));
    keys.bind({"MOVE", 0, 2}, Chord::parse("KEY_Q"));
    EXPECT_EQ((SavedBindings{{{{"A&B", 2}, keys.changes()}}}.text()), R"(<?xml version="1.0" encoding="UTF-8"?>
<Bindings Version="1">
  <Change Map="A&amp;B" Player="2" Event="DROP" From="KEY_M" Nth="2" To="KEY_X"/>
  <Change Map="A&amp;B" Player="2" Event="MOVE" From="KEY_A" To="KEY_Q"/>
</Bindings>
)");
}

TEST_F(RebindingAMap, ResetsOneEventOrAll) {
    keys.bind({"TAKE"}, Chord::parse("KEY_P"));
    keys.unbind({"MOVE"});
    keys.reset("TAKE");
    EXPECT_EQ(controlsOf("TAKE") + '|' + controlsOf("MOVE"), "KEY_N GP_BUTTON_L1|");
    keys.reset();
    EXPECT_EQ(keys.map(), loaded(mapText(shipped)));
}

TEST_F(RebindingAMap, ALaterReleasesNewDefaultsStillArrive) {
    keys.bind({"TAKE"}, Chord::parse("KEY_P"));
    restartWith(event("TAKE", on("MOUSE_BUTTON_LEFT") + on("GP_BUTTON_R1") + on("KEY_N")) + event("NEW", on("KEY_Z")));
    EXPECT_EQ(controlsOf("TAKE") + '|' + controlsOf("NEW"), "MOUSE_BUTTON_LEFT GP_BUTTON_R1 KEY_P|KEY_Z");
    EXPECT_EQ(diagnostics.text(), "");
}

TEST_F(RebindingAMap, AChangeToAnEventThatIsGoneWarnsAndIsKeptForAReleaseThatHasIt) {
    keys.bind({"DROP"}, Chord::parse("KEY_X"));
    restartWith(event("TAKE", on("KEY_N")));
    EXPECT_EQ(diagnostics.text(),
              "saved:3: warning: a saved binding of DROP is stale: the map has no such event; it is not used\n");
    restartWith(shipped);
    EXPECT_EQ(controlsOf("DROP"), "KEY_X KEY_M");
}

TEST_F(RebindingAMap, WithTheReplacedDefaultGoneItWarnsAndThePlayersKeyWorks) {
    keys.bind({"TAKE"}, Chord::parse("KEY_P"));
    restartWith(event("TAKE", on("KEY_E")));
    EXPECT_THAT(diagnostics.text(),
                HasSubstr("warning: a saved binding of TAKE is stale: the event no longer has KEY_N"));
    EXPECT_EQ(controlsOf("TAKE"), "KEY_E KEY_P");
}

TEST_F(RebindingAMap, APlayersKeyThatHasBecomeTheDefaultIsNotBoundTwice) {
    keys.bind({"TAKE"}, Chord::parse("KEY_E"));
    restartWith(event("TAKE", on("KEY_E")));
    EXPECT_EQ(controlsOf("TAKE"), "KEY_E");
}

TEST_F(RebindingAMap, SavedChangesAddNoActionPastTheLimit) {
    std::vector<BindingChange> changes(ActionMap::kMaxActions, {.event = "TAKE", .to = Chord::parse("KEY_P")});
    changes.push_back({"TAKE", Chord::parse("KEY_Y"), Chord::parse("KEY_Z")});
    keys.load(loaded(mapText(shipped)), changes, diagnostics);
    EXPECT_EQ(keys.map().at("TAKE").bindings.size(), ActionMap::kMaxActions);
    EXPECT_EQ(keys.changes().size(), changes.size());
    EXPECT_EQ(
        diagnostics.text(),
        "weft: warning: a saved binding of TAKE is stale: the event has the limit of 64 actions; it is not used\n");
}

TEST_F(RebindingAMap, RefusesWhatDoesNotFitAndChangesNothing) {
    EXPECT_THAT(errorOf([&] { keys.bind({"TKAE"}, {}); }), HasSubstr("did you mean TAKE?"));
    EXPECT_THAT(errorOf([&] { keys.bind({"TAKE", 3}, {}); }), HasSubstr("TAKE has no binding 3"));
    EXPECT_THAT(errorOf([&] { keys.bind({"MOVE"}, Chord::parse("CTRL+KEY_A")); }),
                HasSubstr("cannot be a d-pad's direction"));
    EXPECT_THAT(keys.changes(), IsEmpty());
}

TEST_F(RebindingAMap, AnySeriesOfEditsComesBackFromItsSavedText) {
    Random random(1, "edits");
    const std::array chords{"KEY_N", "KEY_M", "KEY_W", "KEY_S", "GP_BUTTON_L1", "GP_AXIS_LEFT_TRIGGER"};
    for (int edit = 0; edit < 300; ++edit) {
        const ActionEvent target = keys.map().events[random.below(3)];
        BindingSlot slot{target.name, random.below(target.bindings.size() + 1)};
        const bool exists = slot.binding < target.bindings.size();
        slot.part = exists ? random.below(target.bindings[slot.binding].controls.size()) : 0;
        if (const auto choice = random.below(8); choice == 0) {
            keys.reset(target.name);
        } else if (choice == 1 && exists) {
            keys.unbind(slot);
        } else {
            keys.bind(slot, Chord::parse(chords.at(random.below(chords.size()))));
        }
        const ActionMap before = keys.map();
        restartWith(shipped);
        ASSERT_EQ(keys.map(), before) << edit;
    }
    EXPECT_EQ(diagnostics.text(), "");
}

} // namespace
} // namespace weft::testing
