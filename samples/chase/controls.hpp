#pragma once

#include <weft/graphics/cameras.hpp>
#include <weft/input/input.hpp>

namespace chase {

/// Turns the actions of Chase.actionmap into changes of properties. No key is named in code.
class Controls final : public weft::Service {
public:
    static constexpr std::string_view kName = "Controls";

    Controls(weft::Context& context, weft::World& world, weft::Input& input, weft::Cameras& cameras);

private:
    void on(std::string_view action, std::function<void(weft::Vec2)> handler);
    void changeBrainSpeed(float change);
    void zoomBy(float factor);

    weft::Context& context_;
    weft::World& world_;
    weft::Input& input_;
    weft::Cameras& cameras_;
    std::vector<weft::Subscription> subscriptions_;
};

} // namespace chase
