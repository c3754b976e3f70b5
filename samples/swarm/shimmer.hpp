#pragma once

#include <weft/crowd/crowd_module.hpp>

namespace swarm {

/// A crowd module that colours each agent by the way that it faces, so that currents show.
class Shimmer final : public weft::CrowdModule {
public:
    explicit Shimmer(const weft::ModuleContext& context);

    void preDraw() override;

private:
    weft::AgentGroup& group_;
    weft::Attribute<float> hue_;
    weft::Attribute<float> spread_;
    weft::Attribute<float> opacity_;
};

} // namespace swarm
