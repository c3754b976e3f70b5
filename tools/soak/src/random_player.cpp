#include "random_player.hpp"

#include <glm/common.hpp>

namespace weft::detail {
namespace {

using Type = DeviceEvent::Type;

/// The controls that games often read directly, with no action map.
constexpr std::array kCommonControls{Control("KEY_UP"),
                                     Control("KEY_DOWN"),
                                     Control("KEY_LEFT"),
                                     Control("KEY_RIGHT"),
                                     Control("KEY_W"),
                                     Control("KEY_A"),
                                     Control("KEY_S"),
                                     Control("KEY_D"),
                                     Control("KEY_SPACE"),
                                     Control("KEY_RETURN"),
                                     Control("MOUSE_BUTTON_LEFT")};
/// In the order of Modifiers::kNames: the left keys, and then the right ones.
constexpr std::array kModifierKeys{Control("KEY_LCONTROL"), Control("KEY_LSHIFT"),   Control("KEY_LALT"),
                                   Control("KEY_LSUPER"),   Control("KEY_RCONTROL"), Control("KEY_RSHIFT"),
                                   Control("KEY_RALT"),     Control("KEY_RSUPER")};
constexpr std::array kTypedTexts{"a", "Z", "7", " ", "\"", "%s", "{}", "<", "\\", "\u00df", "\u65e5", "\U0001F411"};
constexpr std::array<std::uint64_t, 5> kStepsPerAction{1, 4, 8, 16, 90};
constexpr std::array<std::uint64_t, 4> kLongestHolds{4, 30, 120, 600};
constexpr int kPadsInUse = 4;
/// A coarse stick and pointer keep the recording small.
constexpr std::uint64_t kAxisLevels = 64;
constexpr float kPointerLevels = 512;

template <class List>
const auto& randomItem(const List& list, Random& random) {
    return list[random.below(list.size())];
}

} // namespace

RandomPlayer::RandomPlayer(const Context& context, Input& input)
    : context_(context), input_(input), random_(context.random("Soak/Player")),
      viewSize_(context.config().get<Vec2>("Game.ViewSize")), pointer_(viewSize_ / 2.F) {}

std::size_t RandomPlayer::play() {
    if (context_.step() >= styleEnd_) {
        changePlayStyle();
    }
    if (random_.below(stepsPerAction_) == 0) {
        act();
    }
    std::size_t count = 0;
    for (; !scheduled_.empty() && scheduled_.begin()->first <= context_.step(); ++count) {
        input_.push(std::move(scheduled_.extract(scheduled_.begin()).mapped()));
    }
    return count;
}

void RandomPlayer::changePlayStyle() {
    styleEnd_ = context_.step() + 30 + random_.below(600);
    stepsPerAction_ = randomItem(kStepsPerAction, random_);
    longestHold_ = randomItem(kLongestHolds, random_);
    for (bool& isEnabled : enabled_) {
        isEnabled = random_.below(2) == 0;
    }
}

bool RandomPlayer::isEnabled(Control control) const {
    return enabled_.at(control.index());
}

int RandomPlayer::randomPad() {
    return random_.below(4) != 0 ? 1 : 1 + static_cast<int>(random_.below(kPadsInUse));
}

std::uint64_t RandomPlayer::randomHoldSteps() {
    const std::uint64_t most = random_.below(longestHold_ + 1);
    return random_.below(most + 1);
}

void RandomPlayer::schedule(std::uint64_t after, DeviceEvent event) {
    scheduled_.emplace(context_.step() + after, std::move(event));
}

void RandomPlayer::act() {
    const std::uint64_t roll = random_.below(1000);
    const std::uint64_t length = randomHoldSteps();
    const int pad = randomPad();
    if (roll < 600) {
        std::vector<Binding> bindings;
        for (const StackedActionMap& stacked : input_.stack()) {
            for (const ActionEvent& event : stacked.map.events) {
                // A paused game must not be left with no way out.
                std::ranges::copy_if(event.bindings, std::back_inserter(bindings), [&](const Binding& binding) {
                    return context_.isPaused() || isEnabled(binding.controls.front());
                });
            }
        }
        if (!bindings.empty()) {
            useBinding(randomItem(bindings, random_));
            return;
        }
    }
    if (roll < 770) {
        if (const Control control = randomItem(kCommonControls, random_); isEnabled(control)) {
            use(control, pad, 0, length);
        }
    } else if (roll < 900) {
        movePointer();
    } else if (roll < 975) {
        // `PLACE_` controls are picked less often, since they are many and most are keys that few keyboards have.
        const std::size_t controls = random_.below(4) == 0 ? kControlNames.size() : Control("PLACE_ESCAPE").index();
        use(Control::at(random_.below(controls)), pad, 0, length);
    } else if (roll < 978) {
        schedule(0, KeyboardLayout::named(randomItem(KeyboardLayout::kNames, random_)).event());
    } else if (roll < 985) {
        schedule(0, {.type = Type::Text, .text = randomItem(kTypedTexts, random_)});
    } else if (roll < 996) {
        schedule(0, {.type = Type::Unplug, .pad = pad});
        schedule(length, {.type = Type::Plug, .pad = pad});
    } else {
        schedule(0, {.type = Type::Blur});
        schedule(length, {.type = Type::Focus});
    }
}

void RandomPlayer::useBinding(const Binding& binding) {
    const int pad = binding.pad != 0 ? binding.pad : randomPad();
    // Each press but the last of a series is short.
    const auto taps = static_cast<std::uint64_t>(binding.taps);
    const std::uint64_t lastPress = 2 * (taps - 1);
    std::uint64_t length = randomHoldSteps();
    if (binding.hold > 0 && random_.below(2) == 0) {
        length += 1 + static_cast<std::uint64_t>(binding.hold / context_.stepSeconds());
    }
    for (unsigned bit = 0; bit < 4; ++bit) {
        if ((binding.modifiers.bits() >> bit & 1U) != 0) {
            const bool isRight = (binding.modifiers.bits() >> (bit + 8) & 1U) != 0;
            use(kModifierKeys.at(bit + (isRight ? 4 : 0)), pad, 0, lastPress + length);
        }
    }
    for (std::uint64_t parts = 1 + random_.below(std::min<std::size_t>(binding.controls.size(), 2)); parts > 0;
         --parts) {
        const Control control = randomItem(binding.controls, random_);
        for (std::uint64_t press = 0; press <= lastPress; press += 2) {
            use(control, pad, press, press == lastPress ? length : 1);
        }
    }
}

void RandomPlayer::use(Control control, int pad, std::uint64_t after, std::uint64_t length) {
    if (control.isMotion()) {
        movePointer();
    } else if (control.isWheel()) {
        schedule(after, {.type = Type::Wheel, .value = control == Control("MOUSE_WHEEL_UP") ? 1.F : -1.F});
    } else if (control.isAxis()) {
        // Half of all tilts are full.
        const float tilt = std::min(1.F, static_cast<float>(1 + random_.below(2 * kAxisLevels)) / kAxisLevels);
        const bool isNegative = control.isTwoSided() && random_.below(2) == 0;
        schedule(after, DeviceEvent::axis(control, isNegative ? -tilt : tilt, pad));
        schedule(after + length, DeviceEvent::axis(control, 0, pad));
    } else {
        schedule(after, DeviceEvent::down(control, pad));
        schedule(after + length, DeviceEvent::up(control, pad));
    }
}

/// Moves the pointer, at once or over a few steps, to a point in the view or a little outside it.
void RandomPlayer::movePointer() {
    const Vec2 pixel = viewSize_ / kPointerLevels;
    Vec2 goal;
    goal.x = random_.between(-0.05F, 1.05F) * viewSize_.x;
    goal.y = random_.between(-0.05F, 1.05F) * viewSize_.y;
    const std::uint64_t steps = 1 + random_.below(6);
    for (std::uint64_t done = 1; done <= steps; ++done) {
        const Vec2 point = glm::mix(pointer_, goal, static_cast<float>(done) / static_cast<float>(steps));
        schedule(done - 1, {.type = Type::Move, .position = glm::floor(point / pixel) * pixel});
    }
    pointer_ = goal;
}

} // namespace weft::detail
