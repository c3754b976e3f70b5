// FollowTarget: a crowd module that turns each agent toward its target. docs/crowds.md walks through it.
#include <weft/crowd/crowd_module.hpp>
#include <weft/host/plugin.hpp>

namespace {

class FollowTarget final : public weft::CrowdModule {
public:
    explicit FollowTarget(const weft::ModuleContext& context)
        : group_(context.group()), target_(context.attribute<weft::Vec3>("targetPosition")) {}

    void initFrame(float /*seconds*/) override {
        group_.headToward(target_.value());
        const auto positions = group_.agents().positions();
        const auto headings = group_.editHeadings();
        target_.forEachOverride([&](std::size_t index, weft::Vec3 own) {
            headings.set(index, weft::unitOr(own - positions[index], headings[index]));
        });
    }

    void draw(weft::DebugDraw& debug) const override {
        debug.point(target_.value(), {1, 0.8F, 0.3F});
        target_.forEachOverride([&](std::size_t index, weft::Vec3 own) {
            debug.line(group_.agents().positions()[index], own, {1, 0.4F, 0.5F, 0.5F});
            debug.point(own, {1, 0.4F, 0.5F});
        });
    }

private:
    weft::AgentGroup& group_;
    weft::Attribute<weft::Vec3> target_;
};

} // namespace

WEFT_PLUGIN(registry) {
    weft::addCrowdModule<FollowTarget>(registry, "FollowTarget", {{"targetPosition", weft::Vec3(0), true}});
}
