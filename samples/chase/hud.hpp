#pragma once

#include <weft/graphics/graphics.hpp>
#include <weft/input/input.hpp>

namespace chase {

/// Shows the goal, the Brain's mode and speed, and the keys as the action map binds them.
class Hud final : public weft::Service {
public:
    static constexpr std::string_view kName = "Hud";

    Hud(weft::Context& context, weft::World& world, weft::Input& input, weft::Graphics& graphics,
        weft::Sprites& sprites);

private:
    void paintBrain(weft::Canvas& canvas) const;
    void paintGoal(weft::Canvas& canvas) const;
    void paintKeys(weft::Canvas& canvas) const;
    void paintResult(weft::Canvas& canvas) const;

    weft::World& world_;
    weft::Input& input_;
    weft::Sprites& sprites_;
    weft::Query<> pearls_;
    weft::Registration painter_;
};

} // namespace chase
