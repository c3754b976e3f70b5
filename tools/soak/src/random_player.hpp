#pragma once

#include <weft/input/input.hpp>

namespace weft::detail {

/// Makes the device events of someone who does not know the game, but mostly finds the controls that it binds. Every
/// few seconds they change their pace, and leave another half of the controls alone, so that there are long stretches
/// with no pause key or with one direction only.
class RandomPlayer {
public:
    RandomPlayer(const Context& context, Input& input);

    /// Pushes the events of the coming step, and says how many they are.
    std::size_t play();

private:
    void changeMood();
    void act();
    void useBinding(const Binding& binding);
    /// Uses a control of any kind `after` some steps, and lets it go `length` steps later.
    void use(Control control, int pad, std::uint64_t after, std::uint64_t length);
    void movePointer();
    void schedule(std::uint64_t after, DeviceEvent event);

    [[nodiscard]] bool isFavoured(Control control) const;
    [[nodiscard]] int anyPad();
    /// From 0 to the mood's longest, and more often short than long.
    [[nodiscard]] std::uint64_t anyLength();

    const Context& context_;
    Input& input_;
    Random random_;
    Vec2 viewSize_;
    Vec2 pointer_;
    std::multimap<std::uint64_t, DeviceEvent> due_;

    std::uint64_t moodEnd_ = 0;
    std::uint64_t stepsAnAct_ = 1;
    std::uint64_t longestHold_ = 1;
    std::array<bool, kControlNames.size()> favoured_{};
};

} // namespace weft::detail
