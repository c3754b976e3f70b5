// The system's real keyboard layouts, through a real window, on an X server of the test's own.
#include "fake_devices.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/input/input.hpp>
#include <weft/testing/scoped_variable.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/testing/virtual_display.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

class RealLayouts : public ::testing::Test {
protected:
    /// X's numbers of keys, named for the US keyboard's.
    enum Keycode : unsigned {
        k1 = 10,
        k2 = 11,
        k4 = 13,
        k6 = 15,
        kEquals = 21,
        kBackspace = 22,
        kQ = 24,
        kW = 25,
        kE = 26,
        kBracket = 34,
        kControl = 37,
        kA = 38,
        kSemicolon = 47,
        kApostrophe = 48,
        kShift = 50,
        kZ = 52,
        kSlash = 61,
        kAlt = 64,
        kCaps = 66,
        kPoint = 91,
        kIso = 94,
        kRo = 97,
        kHenkan = 100,
        kKeypadEnter = 104,
        kPrint = 107,
        kAltGr = 108,
        kVolumeUp = 123,
        kKeypadComma = 129,
        kYen = 132,
        kWindows = 133,
        kF13 = 191,
        kF24 = 202,
        kPrintPage = 218,
        kNextMode = 249,
        kPreviousMode = 250
    };

    RealLayouts() {
        // The server takes the layout of the device that last sent a key.
        devices.key(kShift, true);
        devices.key(kShift, false);
    }

    void open(const std::string& keyFont = "") {
        game.start({"Game.ViewSize=64, 64", "Window.Title=Keys", "Window.KeyFont=" + keyFont}, false);
        game.game->loadPlugin(WEFT_BINARY_FOLDER "/bin/weft_window.so");
        game.host->start();
        listen<KeyDown>([](const KeyDown& down) { return '+' + std::string(down.key.name()); });
        listen<KeyUp>([](const KeyUp& up) { return '-' + std::string(up.key.name()); });
        listen<TextTyped>([](const TextTyped& typed) { return '"' + typed.text; });
        listen<FocusChanged>([](const FocusChanged& change) { return change.hasFocus ? "focus" : "blur"; });
        window = display.focus("Keys");
        heard();
    }

    /// Takes the words of setxkbmap.
    void use(std::string_view words) {
        std::vector<std::string> command{"setxkbmap", "-variant", "", "-option", ""};
        std::ranges::for_each(split(words, " "), [&command](auto word) { command.emplace_back(word); });
        const Outcome outcome = run(display.on({command}));
        ASSERT_EQ(outcome.status, 0) << outcome.err;
    }

    void tap(std::initializer_list<unsigned> keycodes) const {
        for (const unsigned keycode : keycodes) {
            devices.key(keycode, true);
            devices.key(keycode, false);
        }
    }

    /// The messages since the last call. A key that nothing else uses marks their end.
    std::string heard() {
        tap({kMarker});
        EXPECT_TRUE(
            eventually([this] { return game.host->run(1) == 0 && !words_.empty() && words_.back() == "-PLACE_HP"; }));
        std::erase_if(words_, [](const std::string& word) { return word.ends_with("PLACE_HP"); });
        return join(std::exchange(words_, {}), " ");
    }

    /// The names under which some keys go down, less `KEY_`.
    std::string namesOf(std::initializer_list<unsigned> keycodes) {
        tap(keycodes);
        const std::string all = heard();
        std::vector<std::string> names;
        for (const std::string_view word : split(all, " ")) {
            if (word.starts_with('+')) {
                names.emplace_back(word.substr(word.starts_with("+KEY_") ? 5 : 1));
            }
        }
        return join(names, " ");
    }

    const KeyboardLayout& layout() {
        heard();
        return game.service<Input>().layout();
    }
    std::string labelOf(std::string_view controls) { return layout().label(Binding::parse(controls)); }

    static constexpr unsigned kMarker = 219;
    static constexpr std::string_view kWasd = "PLACE_W,PLACE_S,PLACE_A,PLACE_D";

    const VirtualDisplay& display = VirtualDisplay::forThisProcess();
    ScopedVariable variable{"DISPLAY", display.run({"printenv", "DISPLAY"})};
    FakeDevices devices;
    TestGame game{{registerGraphics, registerInput}};
    std::string window;

private:
    template <class Message, class Describe>
    void listen(Describe describe) {
        subscriptions_.push_back(game.bus().subscribe<Message>(
            [this, describe](const Message& message) { words_.emplace_back(describe(message)); }));
    }

    std::vector<std::string> words_;
    std::vector<Subscription> subscriptions_;
};

TEST_F(RealLayouts, LatinKeysAreNamedForWhatTheyType) {
    use("fr");
    open();
    EXPECT_EQ(namesOf({k1, k4, k6, kQ, kW, kA, kSemicolon, kIso}), "1 4 6 A Z Q M PLACE_ISO");
    EXPECT_EQ(labelOf(kWasd), "Z S Q D");
    EXPECT_EQ(labelOf("PLACE_APOSTROPHE"), "ù");
    use("de");
    EXPECT_EQ(namesOf({kZ, kSlash, kSemicolon, kEquals}), "Y MINUS SEMICOLON EQUALS");
    EXPECT_EQ(labelOf("KEY_SEMICOLON"), "Ö");
    use("us(dvorak)");
    EXPECT_EQ(namesOf({kQ, kW, kSemicolon}), "APOSTROPHE COMMA S");
    use("us(dvp)");
    EXPECT_EQ(namesOf({k2, k6}), "7 9");
    use("cz");
    EXPECT_EQ(namesOf({k1, k2}), "1 2");
}

TEST_F(RealLayouts, KeysOfAnotherScriptHaveUsNamesAndLabelsThatTheFontCanDraw) {
    open();
    for (const auto& [name, labels] :
         {std::pair{"ru", "Ц Ы Ф В"}, {"gr", "ς Σ Α Δ"}, {"il", "W S A D"}, {"ara", "W S A D"}, {"th", "W S A D"}}) {
        use(name);
        EXPECT_EQ(namesOf({k1, k2, kQ, kW, kA, kSlash}), "1 2 Q W A SLASH") << name;
        EXPECT_EQ(labelOf(kWasd), labels) << name;
    }
}

TEST_F(RealLayouts, AGameWhoseFontHasTheScriptGetsItsLabels) {
    const std::string font = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf";
    if (!isFile(font)) {
        GTEST_SKIP() << font << " is absent";
    }
    game.folder.write("Wide.ttf", readFile(font));
    use("il");
    open("urn:Wide");
    EXPECT_EQ(labelOf("PLACE_A"), "\u05E9");
    EXPECT_EQ(labelOf("KEY_A"), "A");
    use("ara");
    EXPECT_EQ(labelOf("PLACE_A"), "\u0634");
}

TEST_F(RealLayouts, EachHasEveryKeyAndTheNamedOnesAreTheSystems) {
    open();
    for (const auto& [name, words] :
         {std::pair{"QWERTY", "us"}, {"AZERTY", "fr"}, {"QWERTZ", "de"}, {"Dvorak", "us(dvorak)"}, {"Russian", "ru"}}) {
        use(words);
        EXPECT_TRUE(layout() == KeyboardLayout::named(name)) << name;
    }
    for (const char* words : {"fr", "be", "ch", "es", "it", "pt", "br", "se", "gb", "hu", "cz", "lt", "jp", "kr", "ua",
                              "tr(f)", "fr(bepo)", "us(intl)"}) {
        use(words);
        const KeyboardLayout& now = layout();
        for (std::size_t index = 0; Control::at(index).isKey(); ++index) {
            EXPECT_TRUE(now.placeOf(Control::at(index))) << words << " lacks " << kControlNames[index];
        }
    }
}

TEST_F(RealLayouts, TheActiveOneOfSeveralCountsAndAHeldKeyOutlastsASwitch) {
    use("fr,us,ru");
    devices.chooseLayout(1);
    open();
    EXPECT_EQ(namesOf({kW, kA}), "W A");
    devices.key(kW, true);
    devices.chooseLayout(0);
    devices.key(kW, false);
    tap({kW});
    EXPECT_EQ(heard(), "+KEY_W \"w -KEY_W +KEY_Z \"z -KEY_Z");
    devices.chooseLayout(2);
    EXPECT_EQ(labelOf("PLACE_W"), "Ц");
    tap({kW});
    EXPECT_EQ(heard(), "+KEY_Z \"ц -KEY_Z") << "the Latin letter on that key is French";
}

TEST_F(RealLayouts, DeadKeysAltGrAndCapsLockTypeTextAndAreKeysToo) {
    use("fr");
    open();
    tap({kBracket, kE});
    EXPECT_EQ(heard(), "+KEY_LBRACKET -KEY_LBRACKET +KEY_E \"ê -KEY_E");
    devices.key(kAltGr, true);
    tap({kE});
    devices.key(kAltGr, false);
    EXPECT_EQ(heard(), "+KEY_RALT +KEY_E \"€ -KEY_E -KEY_RALT");
    tap({kCaps, kQ, kCaps, kBackspace});
    EXPECT_EQ(
        heard(),
        "+KEY_CAPSLOCK -KEY_CAPSLOCK +KEY_A \"A -KEY_A +KEY_CAPSLOCK -KEY_CAPSLOCK +KEY_BACKSPACE -KEY_BACKSPACE");
    devices.key(kControl, true);
    tap({kQ});
    devices.key(kControl, false);
    EXPECT_EQ(heard(), "+KEY_LCONTROL +KEY_A -KEY_A -KEY_LCONTROL");
}

TEST_F(RealLayouts, RemappedKeysAreWhatThePlayerMadeThem) {
    use("us -option ctrl:swapcaps -option altwin:swap_alt_win");
    open();
    EXPECT_EQ(namesOf({kCaps, kControl, kAlt, kWindows}), "LCONTROL CAPSLOCK LSUPER LALT");
    use("us -option caps:escape");
    EXPECT_EQ(namesOf({kCaps}), "ESCAPE");
    EXPECT_EQ(labelOf("PLACE_CAPSLOCK"), "Esc");
}

TEST_F(RealLayouts, EveryKeyArrivesOnceAtAPlaceOfItsOwn) {
    open();
    EXPECT_EQ(namesOf({kKeypadEnter, kPoint, kF13, kF24, kVolumeUp, kHenkan, kYen, kRo, kKeypadComma}),
              "RETURN DECIMAL F13 F24 VOLUMEUP HENKAN PLACE_YEN PLACE_RO NUMPADCOMMA");
    std::vector<std::string_view> places;
    const Subscription onDown =
        game.bus().subscribe<KeyDown>([&places](const KeyDown& down) { places.push_back(down.place.value().name()); });
    std::vector<std::string_view> expected;
    for (unsigned keycode = 9; keycode <= 255; ++keycode) {
        // The window manager takes Print Screen, the server those that change the video mode, and the marker comes
        // last.
        if (std::ranges::count(std::array<unsigned, 5>{kPrint, kPrintPage, kNextMode, kPreviousMode, kMarker},
                               keycode) == 0) {
            tap({keycode});
            expected.push_back(kControlNames.at(Control("PLACE_ESCAPE").index() + keycode - 9));
        }
    }
    expected.emplace_back("PLACE_HP");
    heard();
    EXPECT_THAT(places, ::testing::ContainerEq(expected));
}

TEST_F(RealLayouts, KeysTextButtonsAndTheFocusKeepTheirOrderWithinAFrame) {
    open();
    display.run({"xdotool", "mousemove", "--sync", "--window", window, "20", "20"});
    devices.button(8, true);
    tap({kCaps, kA});
    devices.button(8, false);
    devices.key(kF13, true);
    const Process other(display.on({{"xlogo"}}));
    display.focus("xlogo");
    devices.key(kF13, false);
    display.focus("Keys");
    tap({kCaps});
    EXPECT_THAT(heard(), ::testing::MatchesRegex(
                             ".MOUSE_BUTTON_X1 .KEY_CAPSLOCK -KEY_CAPSLOCK .KEY_A \"A -KEY_A -MOUSE_BUTTON_X1 "
                             ".KEY_F13 -KEY_F13 (blur focus )+.KEY_CAPSLOCK -KEY_CAPSLOCK"));
}

TEST_F(RealLayouts, AScriptPlaysWithItsOwnLayoutAndThenTheKeyboardsReturns) {
    use("fr");
    open();
    Input& input = game.service<Input>();
    const std::uint64_t now = game.host->context().step();
    input.play({{now, KeyboardLayout::named("Russian").event()}, {now + 5, DeviceEvent::up(Control("KEY_A"))}});
    game.host->run(2);
    EXPECT_EQ(input.layout().label(Control("PLACE_W")), "Ц");
    game.host->run(10);
    EXPECT_EQ(labelOf("PLACE_W"), "Z");
}

} // namespace weft::testing
