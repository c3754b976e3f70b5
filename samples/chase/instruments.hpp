#pragma once

#include <weft/graphics/graphics.hpp>

namespace chase {

/// Shows where things are: the hero against the camera's zone, and everything else on a sonar.
class Instruments final : public weft::Service {
public:
    static constexpr std::string_view kName = "Instruments";

    Instruments(weft::Context& context, weft::World& world, weft::Graphics& graphics, weft::Cameras& cameras);

private:
    void paintZone(weft::Canvas& canvas) const;
    void paintSonar(weft::Canvas& canvas) const;

    weft::World& world_;
    weft::Graphics& graphics_;
    weft::Cameras& cameras_;
    weft::Registration painter_;
};

} // namespace chase
