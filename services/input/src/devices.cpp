#include "devices.hpp"

#include <fmt/core.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

using detail::bitOf;
using detail::Press;

constexpr DeviceControl kWheelUp{Control("MOUSE_WHEEL_UP")};
constexpr DeviceControl kWheelDown{Control("MOUSE_WHEEL_DOWN")};
constexpr DeviceControl kMotionX{Control("MOUSE_MOTION_X")};
constexpr DeviceControl kMotionY{Control("MOUSE_MOTION_Y")};
/// Keeps the square of any motion, times any scale, finite.
constexpr float kMaxMotion = 1e6F;
/// A worn stick may never return to exactly 0. Falling back below this counts as letting go.
constexpr float kReleaseThreshold = 0.2F;

bool isReleased(float before, float value) {
    return before * value < 0 || std::abs(value) < std::min(std::abs(before), kReleaseThreshold);
}

} // namespace

void ActionMapper::Devices::onMapsChanged() {
    needsRebuild = true;
    held.forEachPress([this](Control control, int device) {
        Press& press = held.at(control, device);
        const bool isCause =
            cause ? (cause->control == control || cause->control == press.partner) && cause->device == device
                  : press.lastActedStep == events.now();
        press.isSuppressed = press.isSuppressed || (isCause && !control.isMotion());
    });
}

void ActionMapper::Devices::step(std::span<const DeviceEvent> incoming) {
    std::ranges::for_each(incoming, &DeviceEvent::validate);
    messages.clear();
    typed.clear();
    cause.reset();
    events.beginStep();
    set(kWheelUp, 0);
    set(kWheelDown, 0);
    if (std::exchange(needsRebuild, false)) {
        events.flush();
        stack.rebuild(players);
        held.forEachPress([this](Control control, int device) { route({control, device}); });
    }
    events.completeHolds();
    events.flush();
    stack.dropRetired();

    for (const DeviceEvent& event : incoming) {
        apply(event);
        events.flush();
    }
    const Vec2 motion = std::exchange(motion_, Vec2(0));
    set(kMotionX, std::clamp(motion.x, -kMaxMotion, kMaxMotion));
    set(kMotionY, std::clamp(motion.y, -kMaxMotion, kMaxMotion));
    events.flush();
    events.endStep();
    for (const DeviceControl joinPress : joinPresses_) {
        cause = joinPress;
        onMapsChanged();
        cause.reset();
    }
    joinPresses_.clear();
}

void ActionMapper::Devices::apply(const DeviceEvent& event) {
    switch (event.type) {
    case DeviceEvent::Type::Change: {
        if (event.control.isOnKeyboard()) {
            const Control key = event.place.value_or(event.control);
            event.value != 0 ? pressKey(key) : releaseKey(key);
            break;
        }
        const float pressed = event.value != 0 ? 1 : 0;
        const float lowest = event.control.isTwoSided() ? -1 : 0;
        change({event.control, event.control.isOnPad() ? event.pad : kKeyboardAndMouse},
               event.control.isAxis() ? std::clamp(event.value, lowest, 1.0F) : pressed);
        break;
    }
    case DeviceEvent::Type::Move:
        movePointer(event.position);
        break;
    case DeviceEvent::Type::Wheel:
        turnWheel(event.value);
        break;
    case DeviceEvent::Type::Text:
        typed += event.text;
        messages.emplace_back(TextTyped{event.text});
        break;
    case DeviceEvent::Type::Blur:
        release(detail::kEveryDevice);
        stack.resetTaps();
        capturedModifier.reset();
        isPointerTracked_ = false;
        motion_ = Vec2(0);
        messages.emplace_back(FocusChanged{false});
        break;
    case DeviceEvent::Type::Focus:
        messages.emplace_back(FocusChanged{true});
        break;
    case DeviceEvent::Type::Plug:
        messages.emplace_back(PadChanged{event.pad, true});
        break;
    case DeviceEvent::Type::Unplug:
        release(bitOf(event.pad));
        messages.emplace_back(PadChanged{event.pad, false});
        break;
    case DeviceEvent::Type::Layout:
        setLayout(KeyboardLayout(event.layout));
        break;
    }
}

/// Presses a place as its key, or a key at its place. After a change of layout the other may be held already, as part
/// of another press, and is left alone.
void ActionMapper::Devices::pressKey(Control control) {
    const auto isHeld = [this](Control each) { return held.devicesHolding(each) != 0; };
    if (isHeld(control)) {
        return;
    }
    const std::optional<Control> place = control.isPlace() ? control : layout.placeOf(control);
    if (!place || isHeld(*place)) {
        change({control}, 1);
        return;
    }
    const std::optional<Control> key = control.isKey() ? control : layout.keyAt(*place);
    held.at(*place, kKeyboardAndMouse).partner = key && (!isHeld(*key) || held.isAlias(*key)) ? key : std::nullopt;
    if (key && !isHeld(*key)) {
        held.at(*key, kKeyboardAndMouse).partner = place;
    }
    change({*place}, 1);
}

/// Releases a place, or a key at every place that holds it.
void ActionMapper::Devices::releaseKey(Control control) {
    while (held.isAlias(control)) {
        releaseKey(*held.at(control, kKeyboardAndMouse).partner);
    }
    std::optional<Control> nextHolder;
    if (held.holdsItsKey(control)) {
        const Control key = *held.at(control, kKeyboardAndMouse).partner;
        held.forEach([&](Control other, int device) {
            nextHolder = other != control && held.at(other, device).partner == key ? other : nextHolder;
        });
        held.at(key, kKeyboardAndMouse).partner = nextHolder.value_or(control);
    }
    change({control}, 0);
    if (nextHolder) {
        route({*nextHolder});
    }
}

/// A key that is held stays what it was when it went down.
void ActionMapper::Devices::setLayout(const KeyboardLayout& next) {
    if (next == layout) {
        return;
    }
    layout = next;
    StateHasher hasher;
    for (const LayoutKey& each : layout.differences()) {
        hasher.field(each.place.name(), each.key ? each.key->name() : "");
        hasher.field("label", each.label);
    }
    layoutHash_ = layout.differences().empty() ? 0 : hasher.digest();
    messages.emplace_back(BindingsChanged());
}

/// Applies a change that the player made, which may be captured or make a player join.
void ActionMapper::Devices::change(DeviceControl source, float value) {
    Press& press = held.at(source.control, source.device);
    if (value == press.value) {
        return;
    }
    press.isSuppressed = press.isSuppressed && !isReleased(press.value, value);
    if (capturing && (players[static_cast<std::size_t>(*capturing)] & bitOf(source.device)) != 0) {
        capture(source, press.value, value);
    } else if (joinLimit > 0 && value != 0 && source.control.isButton()) {
        join(source);
    }
    set(source, value);
}

void ActionMapper::Devices::set(DeviceControl source, float value) {
    Press& press = held.at(source.control, source.device);
    if (value == press.value) {
        return;
    }
    const bool holdsKey = press.partner && held.holdsItsKey(source.control);
    const Control meaning = holdsKey ? *press.partner : source.control;
    const Modifiers own = Modifiers::of(meaning);
    if (press.value == 0) {
        press.modifiers = modifiers_ | own;
        press.lastActedStep = source.control.isButton() ? events.now() : 0;
    }
    held.setValue(source.control, source.device, value);
    if (holdsKey) {
        held.setValue(meaning, source.device, value);
    }
    route(source);
    if (value == 0) {
        press.isSuppressed = false;
        press.partner.reset();
        held.at(meaning, source.device).partner.reset();
    }
    if (own != Modifiers()) {
        updateModifiers(meaning);
    }
}

void ActionMapper::Devices::route(DeviceControl source) {
    Press& press = held.at(source.control, source.device);
    const bool isConsumed = stack.route(source, press, press.partner && held.holdsItsKey(source.control)).isConsumed;
    const bool isRaw = press.value != 0 && !isConsumed && (press.isRaw || !press.isSuppressed);
    if (std::exchange(press.isRaw, isRaw) == isRaw || !source.control.isButton()) {
        return;
    }
    const Control key = press.partner.value_or(source.control);
    const std::optional<Control> place = source.control.isPlace() ? std::optional(source.control) : std::nullopt;
    if (isRaw) {
        messages.emplace_back(KeyDown{key, source.device, place});
    } else {
        messages.emplace_back(KeyUp{key, source.device, place});
    }
}

void ActionMapper::Devices::updateModifiers(Control key) {
    // The key has gone down or up. The plain modifier comes back if the other side's key is held.
    modifiers_ = Modifiers(modifiers_.bits() ^ Modifiers::of(key).bits());
    held.forEachPress([this](Control control, int device) {
        Press& press = held.at(control, device);
        const bool isAnalogue = control.isAxis() || control.isMotion();
        const Modifiers now = isAnalogue ? modifiers_ : press.modifiers & modifiers_;
        if (std::exchange(press.modifiers, now) == now) {
            return;
        }
        // A button that outlasts its chord's modifier must not fall through to its plain binding.
        const bool wasSuppressed = std::exchange(press.isSuppressed, press.isSuppressed || !isAnalogue);
        if (isAnalogue) {
            route({control, device});
        } else {
            press.isSuppressed =
                stack.route({control, device}, press, held.holdsItsKey(control)).isLost || wasSuppressed;
        }
    });
}

void ActionMapper::Devices::turnWheel(float notches) {
    if (notches == 0) {
        return;
    }
    set(kWheelUp, 0);
    set(kWheelDown, 0);
    events.flush();
    const DeviceControl direction = notches > 0 ? kWheelUp : kWheelDown;
    change(direction, std::min(std::abs(notches), kMaxMotion));
    if (held.at(direction.control, direction.device).isRaw) {
        messages.emplace_back(WheelTurned{notches});
    }
}

void ActionMapper::Devices::movePointer(Vec2 position) {
    // Where the pointer first appears is no motion.
    if (std::exchange(isPointerTracked_, true)) {
        motion_ += glm::clamp(position - *pointer, -kMaxMotion, kMaxMotion);
    }
    pointer = position;
    messages.emplace_back(PointerMoved{position});
}

void ActionMapper::Devices::release(detail::BitSet devices) {
    // All are released before any event is updated: letting go of one of two opposite keys would activate the other.
    held.forEachPress([&](Control control, int device) {
        if ((devices & bitOf(device)) != 0) {
            set({control, device}, 0);
        }
    });
    events.flush();
}

void ActionMapper::Devices::capture(DeviceControl source, float before, float value) {
    Press& press = held.at(source.control, source.device);
    const Control control = press.partner.value_or(source.control);
    const bool isModifier = Modifiers::of(control) != Modifiers();
    std::optional<Control> place = source.control.isPlace() ? std::optional(source.control) : std::nullopt;
    press.isSuppressed = press.isSuppressed || value != 0;
    Chord chord{capturedName(source.control), control.isOnPad() ? Modifiers() : modifiers_.eitherSide()};
    bool isComplete = value != 0 && !isModifier;
    if (control.isAxis()) {
        const float side = value < 0 ? -1 : 1;
        isComplete = value * side >= Binding::kPressPoint && before * side < Binding::kPressPoint;
        chord.side = control.isTwoSided() ? static_cast<int>(side) : 0;
    } else if (isModifier && value != 0) {
        capturedModifier = control;
    } else if (isModifier && capturedModifier) {
        isComplete = true;
        chord.control = *capturedModifier;
        place = chord.control == control ? place : layout.placeOf(chord.control);
        chord.modifiers = Modifiers(chord.modifiers.bits() & ~Modifiers::of(chord.control).bits());
    }
    if (isComplete) {
        capturing.reset();
        capturedModifier.reset();
        messages.emplace_back(ControlCaptured{chord, source.device, place});
    }
}

/// A key goes by its meaning if that is printed on it. A second key that types the same sign goes by its place, so that
/// it can be bound by itself; a Caps Lock that the player has made Escape is Escape.
Control ActionMapper::Devices::capturedName(Control control) const {
    const std::optional<Control> key = held.at(control, kKeyboardAndMouse).partner;
    if (!key) {
        return control;
    }
    const std::string label = layout.label(control);
    return label == key->label() && (label.size() > 1 || layout.placeOf(*key) == control) ? *key : control;
}

void ActionMapper::Devices::join(DeviceControl source) {
    const int device = source.device;
    const auto everyone = std::span(players).subspan(1);
    const auto openSlots = everyone.first(static_cast<std::size_t>(joinLimit));
    const auto slot = std::ranges::find(openSlots, 0U);
    if (slot == openSlots.end() ||
        std::ranges::any_of(everyone, [&](auto own) { return (own & bitOf(device)) != 0; })) {
        return;
    }
    *slot = bitOf(device);
    joinPresses_.push_back(source);
    messages.emplace_back(PlayerJoined{static_cast<int>(slot - openSlots.begin()) + 1, device});
}

void ActionMapper::Devices::visitState(StateVisitor& visitor) const {
    const auto visitPresses = [&](std::string_view name, bool onlySuppressed) {
        visitor.object(name, [&] {
            held.forEach([&](Control control, int device) {
                const Press& press = held.pressOf(control, device);
                if ((press.isSuppressed || !onlySuppressed) && !held.holdsItsKey(control)) {
                    const std::string pad = control.isOnPad() ? fmt::format(" pad={}", device) : "";
                    visitor.field(std::string(control.name()) + pad, press.value);
                }
            });
        });
    };
    visitPresses("held", false);
    visitPresses("spent", true);
    visitor.object("places", [&] {
        held.forEachPress([&](Control control, int device) {
            if (const std::optional<Control> key = held.at(control, device).partner) {
                visitor.field(control.name(), key->name());
            }
        });
    });
    visitor.field("layout", layoutHash_);
    visitor.list("active", [&] { events.visitActive(visitor); });
    stack.visitMaps(visitor);
    visitor.list("timers", [&] { stack.visitTimers(visitor); });
    visitor.object("players", [&] {
        for (std::size_t player = 1; player < players.size(); ++player) {
            if (players[player] != 0) {
                visitor.list(fmt::format("{}", player), [&] {
                    detail::forEachBit(players[player], [&](int device) { visitor.field({}, device); });
                });
            }
        }
    });
    visitor.field("pointer", pointer.value_or(Vec2(0)));
    visitor.field("capturing", capturing.has_value());
    visitor.field("capturedPlayer", capturing.value_or(0));
    visitor.field("seats", joinLimit);
    visitor.field("typed", typed);
}

} // namespace weft
