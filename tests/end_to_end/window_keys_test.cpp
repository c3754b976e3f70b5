// Keys and the mouse through a real window, on an X server of the test's own. `weft input watch` prints what they fire.
#include <weft/testing/virtual_display.hpp>
#include <weft/testing/weft_command.hpp>

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <csignal>

namespace weft::testing {

class KeysInAWindow : public ::testing::Test {
protected:
    /// Watches a map in which each control has an event of its own name, and more events if given.
    void watch(const std::vector<std::string>& controls, std::string events = "") {
        for (const std::string& control : controls) {
            events += fmt::format(R"(<Event EventName="{0}"><Action Flags="3" Semantic="{0}"/></Event>)", control);
        }
        game_.write("Keys.actionmap", "<Map>" + events + "</Map>");
        watch_.emplace(display_.on(weftCommand(game_.path(), {"input", "watch", "--set", "Window.MaxFrameRate=20"})));
        focus();
    }

    void focus() { display_.focus("weft input watch"); }

    void blur() {
        other_.emplace(display_.on({{"xlogo"}}));
        display_.focus("xlogo");
    }

    void xdotool(const std::string& words) {
        std::vector<std::string> arguments{"xdotool"};
        std::ranges::for_each(split(words, " "), [&arguments](auto word) { arguments.emplace_back(word); });
        display_.run(arguments);
    }

    /// Waits until as many actions have been printed as `expected` has, and compares them: `+A` and `-A`.
    void expectActions(const std::string& expected) {
        std::vector<std::string> actions;
        EXPECT_TRUE(eventually([&] {
            const std::string out = watch_->out();
            actions.clear();
            for (const Json& record : jsonLines(out.substr(0, out.rfind('\n') + 1))) {
                actions.push_back((record.at("phase") == "activate" ? '+' : '-') +
                                  record.at("name").get<std::string>());
            }
            return actions.size() >= seen_ + split(expected, " ").size();
        }));
        actions.erase(actions.begin(),
                      actions.begin() + static_cast<std::ptrdiff_t>(std::exchange(seen_, actions.size())));
        EXPECT_EQ(join(actions, " "), expected);
    }

    Outcome interrupt() {
        watch_->signal(SIGINT);
        return watch_->wait();
    }

private:
    TemporaryFolder game_;
    VirtualDisplay display_;
    std::optional<Process> watch_;
    std::optional<Process> other_;
    std::size_t seen_ = 0;
};

TEST_F(KeysInAWindow, EachKindOfKeyAndTheMouseArriveUnderTheirNames) {
    // What xdotool does, and the control that it is. Print Screen is left out, since the window manager takes it.
    const std::vector<std::pair<std::string, std::string>> presses{{"key n", "KEY_N"},
                                                                   {"key 7", "KEY_7"},
                                                                   {"key F5", "KEY_F5"},
                                                                   {"key Up", "KEY_UP"},
                                                                   {"key Return", "KEY_RETURN"},
                                                                   {"key Shift_L", "KEY_LSHIFT"},
                                                                   {"key grave", "KEY_GRAVE"},
                                                                   {"key apostrophe", "KEY_APOSTROPHE"},
                                                                   {"key KP_Home", "KEY_NUMPAD7"},
                                                                   {"key KP_Delete", "KEY_DECIMAL"},
                                                                   {"key Scroll_Lock", "KEY_SCROLLLOCK"},
                                                                   {"key Num_Lock", "KEY_NUMLOCK"},
                                                                   {"key Caps_Lock", "KEY_CAPSLOCK"},
                                                                   {"mousemove 600 300 click 3", "MOUSE_BUTTON_RIGHT"},
                                                                   {"click 4", "MOUSE_WHEEL_UP"}};
    std::vector<std::string> controls;
    std::ranges::transform(presses, std::back_inserter(controls), [](const auto& press) { return press.second; });
    watch(controls);
    for (const auto& [words, control] : presses) {
        xdotool(words);
        expectActions(fmt::format("+{0} -{0}", control));
        ASSERT_FALSE(HasFailure());
    }
    EXPECT_EQ(interrupt().status, 0);
}

TEST_F(KeysInAWindow, CtrlSFiresOnlyTheChord) {
    watch({"KEY_S"}, R"(<Event EventName="SAVE"><Action Flags="3" Modifiers="CTRL" Semantic="KEY_S"/></Event>)");
    xdotool("keydown ctrl keydown s keyup ctrl keyup s key s");
    expectActions("+SAVE -SAVE +KEY_S -KEY_S");
}

TEST_F(KeysInAWindow, AKeyThatRepeatsIsOnePress) {
    // The server starts to repeat after 0.66 s, so the key has repeated by the time that LONG fires.
    watch({"KEY_A"}, R"(<Event EventName="LONG"><Action Semantic="KEY_A" Hold="1"/></Event>)");
    xdotool("keydown a");
    expectActions("+KEY_A +LONG");
    xdotool("keyup a");
    expectActions("-KEY_A");
}

TEST_F(KeysInAWindow, LosingFocusReleasesAHeldKeyWhichWorksAgainAfterwards) {
    watch({"KEY_A", "KEY_B"});
    xdotool("keydown a");
    expectActions("+KEY_A");
    blur();
    expectActions("-KEY_A");
    xdotool("keyup a key b");
    focus();
    xdotool("key a");
    expectActions("+KEY_A -KEY_A");
}

} // namespace weft::testing
