#pragma once

#include <weft/input/input.hpp>
#include <weft/world/world.hpp>

namespace hello {

/// Keeps the score, and the names of the bound keys, on the screen.
class Hud final : public weft::Service {
public:
    static constexpr std::string_view kName = "Hud";
    static constexpr const char* kWideKeycap = "urn:image:keycap_wide";

    Hud(weft::Context& context, weft::World& world, weft::Input& input);

private:
    void showScore();
    void showKeys();
    void showKey(weft::Entity name, const std::string& label);

    weft::World& world_;
    weft::Input& input_;
    const weft::Rebinding& keys_;
    weft::Property<std::string> text_ = world_.property<std::string>("Text");
};

} // namespace hello
