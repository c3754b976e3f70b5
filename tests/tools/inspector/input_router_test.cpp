#include "input_router.hpp"

#include <weft/core/names.hpp>
#include <weft/core/random.hpp>

#include <gmock/gmock.h>

#include <set>

namespace weft::inspector {
namespace {

/// `+A` and `-A` are a press and a release, `@500` a move, `'a` a text and `!` a loss of focus.
DeviceEvent eventOf(std::string_view word) {
    const std::string rest(word.substr(1));
    if (word[0] == '+' || word[0] == '-') {
        const Control control = Control::find(rest == "CLICK" ? "MOUSE_BUTTON_LEFT" : "KEY_" + rest).value();
        return word[0] == '+' ? DeviceEvent::down(control) : DeviceEvent::up(control);
    }
    if (word[0] == '@') {
        return {.type = DeviceEvent::Type::Move, .position = Vec2(std::stoi(rest), 0)};
    }
    return {.type = word == "!" ? DeviceEvent::Type::Blur : DeviceEvent::Type::Text, .text = rest};
}

std::string wordsOf(const std::vector<DeviceEvent>& events) {
    std::vector<std::string> words;
    for (const DeviceEvent& event : events) {
        const std::string_view name = event.control.name();
        if (event.type == DeviceEvent::Type::Change) {
            words.push_back((event.value != 0 ? '+' : '-') + std::string(name[0] == 'M' ? "CLICK" : name.substr(4)));
        } else if (event.type == DeviceEvent::Type::Move) {
            words.push_back('@' + std::to_string(static_cast<int>(event.position.x)));
        } else {
            words.push_back((event.type == DeviceEvent::Type::Blur ? '!' : '\'') + event.text);
        }
    }
    return join(words, " ");
}

struct Gate : ::testing::Test {
    /// One frame, as `the game's | the inspector's`.
    std::string frame(std::string_view words = "") {
        std::vector<DeviceEvent> events;
        std::ranges::transform(split(words, " "), std::back_inserter(events), eventOf);
        const RoutedEvents routed = router.route(events, capture);
        return wordsOf(routed.game) + '|' + wordsOf(routed.gui) + (routed.hotkey ? "hotkey" : "");
    }

    InputRouter router;
    InputCapture capture{.hotkeys = {Control("KEY_F1")}};
};

TEST_F(Gate, WithNoClaimTheGameGetsAllInTheSameFrame) {
    EXPECT_EQ(frame("+A 'a +A @700 +CLICK -CLICK -A !"), "+A 'a +A @700 +CLICK -CLICK -A !|@700 !");
}

TEST_F(Gate, AHotkeyFiresOnceHoweverItRepeatsAndNeverReachesTheGame) {
    EXPECT_EQ(frame("+A +F1 +F1 +F1 -F1 -A"), "+A|hotkey");
    EXPECT_EQ(frame(), "-A|");
}

TEST_F(Gate, AHotkeyCanBeAPlaceWhateverKeyLiesThere) {
    capture.hotkeys = {Control("PLACE_W")};
    const DeviceEvent press{.control = Control("KEY_Z"), .value = 1, .place = Control("PLACE_W")};
    const RoutedEvents routed = router.route({press}, capture);
    EXPECT_EQ(routed.hotkey, Control("PLACE_W"));
    EXPECT_EQ(wordsOf(routed.game), "");
    EXPECT_EQ(frame("-Z +W"), "+W|");
}

TEST_F(Gate, AKeyThatTheGameHoldsIsReleasedFromTypingUntilItsNextPress) {
    frame("+UP +CLICK");
    capture.hasKeyboard = true;
    EXPECT_EQ(frame("+UP"), "-UP|");
    capture.hasKeyboard = false;
    EXPECT_EQ(frame("+UP -UP"), "|");
    EXPECT_EQ(frame("+UP -CLICK"), "+UP -CLICK|");
}

TEST_F(Gate, TypingGoesToTheInspectorAndItsLastKeyDoesNotRepeatIntoTheGame) {
    capture.hasKeyboard = true;
    EXPECT_EQ(frame("+A 'a -A +B 'b -B +RETURN +RETURN -RETURN +C"), "|'a 'b");
    EXPECT_EQ(frame(), "|+RETURN");
    capture.hasKeyboard = false;
    EXPECT_EQ(frame(), "|-RETURN");
    EXPECT_EQ(frame(), "+C|");
}

TEST_F(Gate, AShortcutsLetterGetsFramesOfItsOwn) {
    capture.hasKeyboard = true;
    EXPECT_EQ(frame("+LCONTROL +V -V -LCONTROL"), "|+LCONTROL");
    for (const char* expected : {"|+V", "|-V", "|-LCONTROL", "|"}) {
        EXPECT_EQ(frame(), expected);
    }
}

TEST_F(Gate, TheMouseIsThePanelsOverItButADragStaysWithWhoeverBeganIt) {
    capture.panelLeft = 500;
    EXPECT_EQ(frame("@100 +CLICK @600 -CLICK @601"), "@100 +CLICK @600 -CLICK|@100 @600 @601");
    EXPECT_EQ(frame("+CLICK @100 -CLICK @101"), "|+CLICK");
    EXPECT_EQ(frame(), "|@100");
    EXPECT_EQ(frame(), "|-CLICK");
    EXPECT_EQ(frame(), "@101|@101");
}

TEST_F(Gate, TakingTheWholeMouseReleasesItsButtonsAndLeavesTheKeys) {
    frame("+A +CLICK");
    capture.hasMouse = true;
    EXPECT_EQ(frame("@5 -CLICK -A"), "-CLICK -A|@5");
}

TEST_F(Gate, WhateverHappensTheGameHoldsNothingThatIsClaimedOrLetGo) {
    const std::array<std::string, 6> names{"A", "UP", "RETURN", "LCONTROL", "F1", "CLICK"};
    Random random(1, "gate");
    std::set<std::string> down;
    std::set<std::string> inGame;
    const auto play = [&](const std::string& words) {
        const std::string routed = frame(words);
        for (const std::string_view word : split(std::string_view(routed).substr(0, routed.find('|')), " ")) {
            const std::string name(word.substr(1));
            if (word[0] == '+') {
                inGame.insert(name);
            } else if (word[0] == '-') {
                EXPECT_EQ(inGame.erase(name), 1) << word;
            }
        }
        for (const std::string& name : inGame) {
            EXPECT_FALSE(name == "F1" || (name == "CLICK" ? capture.hasMouse : capture.hasKeyboard)) << name;
        }
    };
    for (int round = 0; round < 3000; ++round) {
        capture.hasKeyboard = random.below(4) == 0;
        capture.hasMouse = random.below(4) == 0;
        capture.panelLeft = static_cast<float>(random.below(10));
        const std::string& name = names.at(random.below(names.size()));
        const bool isUp = random.below(2) == 0 && down.erase(name) > 0;
        if (!isUp) {
            down.insert(name);
        }
        play((isUp ? '-' : '+') + name + (random.below(3) == 0 ? " @5" : ""));
    }
    for (const std::string& name : down) {
        play('-' + name);
    }
    for (int round = 0; round < 3000; ++round) {
        play("");
    }
    EXPECT_THAT(inGame, ::testing::IsEmpty());
}

} // namespace
} // namespace weft::inspector
