#pragma once

#include <weft/core/names.hpp>
#include <weft/testing/window_picture.hpp>

#include <glm/ext/vector_int2.hpp>
#include <gmock/gmock.h>

namespace weft::testing {

/// Where things lie in the window of `writeYard`'s game while the inspector is open.
namespace spot {
inline constexpr glm::ivec2 kPause{438, 21}, kStep{497, 21}, kSlowest{536, 21}, kPick{813, 21};
inline constexpr glm::ivec2 kColliders{460, 48}, kMasks{568, 48}, kSensors{676, 48}, kForces{786, 48};
inline constexpr glm::ivec2 kEntities{438, 80}, kAssets{498, 80}, kFaults{555, 80}, kInput{607, 80}, kBus{652, 80},
    kTree{695, 80}, kCrowd{746, 80}, kTime{800, 80};
inline constexpr glm::ivec2 kSearch{500, 107}, kFilter{500, 323}, kDestroy{700, 323}, kSave{786, 323};
inline constexpr glm::ivec2 kFirstProperty{580, 378}, kReplace{800, 397}, kFirstSlider{760, 203};
inline constexpr glm::ivec2 kListSearch{600, 431};
inline constexpr glm::ivec2 kRex{100, 160}, kTom{300, 160}, kGrass{200, 360};
} // namespace spot

/// Someone at the keyboard and the mouse of an X server of the test's own.
class User {
public:
    /// Waits for the game's window.
    void findWindow() { window_ = display.focus("Yard"); }

    /// Runs xdotool, whose words are parted by `|`.
    void act(const std::string& words) {
        std::vector<std::string> arguments{"xdotool"};
        std::ranges::for_each(split(words, "|"), [&arguments](auto word) { arguments.emplace_back(word); });
        display.run(arguments);
        // The window manager holds a click back for a moment. It has let go once it has served a later request.
        const std::string desktops = std::to_string(2 + ++actions_ % 2);
        display.run({"xdotool", "set_num_desktops", desktops});
        EXPECT_TRUE(eventually([&] { return display.run({"xdotool", "get_num_desktops"}) == desktops; }));
        afterAction();
    }
    void moveTo(glm::ivec2 at, const std::string& then = "") {
        act("mousemove|--window|" + window_ + '|' + std::to_string(at.x) + '|' + std::to_string(at.y) + '|' + then);
    }
    void click(glm::ivec2 at) { moveTo(at, "click|--delay|0|1"); }
    void key(const std::string& name) { act("key|" + name); }
    /// Clicks a field, types over what it holds, and ends with a key.
    void fill(glm::ivec2 at, const std::string& text, const std::string& end = "Return") {
        click(at);
        act("type|--delay|1|" + text);
        key(end);
    }
    /// Picks an entity by its name, and types a value for the first property that a filter leaves.
    void setProperty(const std::string& entity, const std::string& filter, const std::string& value,
                     const std::string& end = "Return") {
        fill(spot::kSearch, entity);
        fill(spot::kFilter, filter);
        fill(spot::kFirstProperty, value, end);
    }

    /// How many of the pixels between two corners are close to a colour.
    [[nodiscard]] int count(Texel color, glm::ivec2 min, glm::ivec2 max) const {
        const Bitmap shown = pictureOf(display, window_);
        int found = 0;
        for (int row = min.y; row < max.y; ++row) {
            for (int x = min.x; x < max.x; ++x) {
                const Texel seen = shown.at(x, row);
                found +=
                    std::abs(seen.r - color.r) + std::abs(seen.g - color.g) + std::abs(seen.b - color.b) < 24 ? 1 : 0;
            }
        }
        return found;
    }

    const VirtualDisplay& display = VirtualDisplay::forThisProcess();
    /// Called once the window has been sent the events of an action.
    std::function<void()> afterAction = [] {};

private:
    std::string window_;
    int actions_ = 0;
};

} // namespace weft::testing
