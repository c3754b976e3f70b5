#pragma once

#include "map_stack.hpp"

namespace weft {

/// Applies device events: keeps what is held and by whom, and has the stack route each change.
class ActionMapper::Devices {
public:
    explicit Devices(double stepsPerSecond) : events(held, messages), stack(events, stepsPerSecond) {}

    void step(std::span<const DeviceEvent> incoming);
    /// Notes that maps or players have changed, and suppresses the press that caused it.
    void onMapsChanged();
    void visitState(StateVisitor& visitor) const;

    std::vector<InputMessage> messages;
    detail::HeldControls held;
    detail::EventTracker events;
    detail::MapStack stack;
    detail::PlayerDevices players{detail::kEveryDevice};
    std::optional<DeviceControl> cause;
    bool needsRebuild = false;
    int joinLimit = 0;
    /// The player whose next press is being captured.
    std::optional<int> capturing;
    /// A modifier key that went down in a capture. It is what is captured, if it comes up with no other press.
    std::optional<Control> capturedModifier;
    std::optional<Vec2> pointer;
    std::string typed;
    KeyboardLayout layout = KeyboardLayout::us();

private:
    void apply(const DeviceEvent& event);
    void pressKey(Control control);
    void releaseKey(Control control);
    void setLayout(const KeyboardLayout& next);
    void change(DeviceControl source, float value);
    void set(DeviceControl source, float value);
    void route(DeviceControl source);
    void updateModifiers(Control key);
    void turnWheel(float notches);
    void movePointer(Vec2 position);
    void release(detail::BitSet devices);
    void capture(DeviceControl source, float before, float value);
    [[nodiscard]] Control capturedName(Control control) const;
    void join(DeviceControl source);

    Modifiers modifiers_;
    /// The hash of `layout`, which stands for it in `visitState`.
    std::uint64_t layoutHash_ = 0;
    bool isPointerTracked_ = false;
    Vec2 motion_{0};
    /// The presses that made players join in this step.
    std::vector<DeviceControl> joinPresses_;
};

} // namespace weft
