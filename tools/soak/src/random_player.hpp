#pragma once

#include <weft/input/input.hpp>

namespace weft::detail {

/// Makes random device events, mostly for the controls that the game binds. Every few seconds it takes a new play
/// style: another pace, and another half of the controls. That gives long stretches with no pause key, or with one
/// direction only.
class RandomPlayer {
public:
    RandomPlayer(const Context& context, Input& input);

    /// Pushes the events of the coming step, and says how many they are.
    std::size_t play();

private:
    void changePlayStyle();
    void act();
    void useBinding(const Binding& binding);
    /// Presses or moves a control `after` steps from now, and releases it `length` steps later.
    void use(Control control, int pad, std::uint64_t after, std::uint64_t length);
    void movePointer();
    void schedule(std::uint64_t after, DeviceEvent event);

    [[nodiscard]] bool isEnabled(Control control) const;
    [[nodiscard]] int randomPad();
    /// A number of steps from 0 to `longestHold_`, more often small than large.
    [[nodiscard]] std::uint64_t randomHoldSteps();

    const Context& context_;
    Input& input_;
    Random random_;
    Vec2 viewSize_;
    Vec2 pointer_;
    std::multimap<std::uint64_t, DeviceEvent> scheduled_;

    std::uint64_t styleEnd_ = 0;
    std::uint64_t stepsPerAction_ = 1;
    std::uint64_t longestHold_ = 1;
    std::array<bool, kControlNames.size()> enabled_{};
};

} // namespace weft::detail
