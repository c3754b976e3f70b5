// Writes the player's files as `[Scribe] Writes` says, in the first step or as the game ends.
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/world/world.hpp>

namespace {

class Scribe final : public weft::Service {
public:
    static constexpr std::string_view kName = "Scribe";

    Scribe(weft::Context& context, weft::World& world, weft::Input& input)
        : world_(world), what_(context.config().get("Scribe.Writes")) {
        context.addSystem(weft::Phase::Think, [this, &context, &input] {
            if (context.step() > 0) {
                return;
            }
            context.diagnostics().note({}, "running");
            if (what_ == "world") {
                world_.save("saves/1.xblock");
            } else if (what_ == "JUMP" || what_ == "DUCK") {
                input.rebinding("urn:Keys").bind({what_, 0, 0}, weft::Chord::parse("KEY_Z"));
            } else if (what_.starts_with("Volume.")) {
                context.saveSetting(what_, "0.5");
            }
        });
    }

    void beforeDeparture(const weft::Departure& /*leaving*/) override {
        if (what_ == "farewell") {
            world_.save("farewell.xblock");
        }
    }

private:
    weft::World& world_;
    std::string what_;
};

} // namespace

WEFT_PLUGIN(registry) {
    registry.add(weft::ConfigKey{.name = "Scribe.Writes"});
    registry.addService<Scribe, weft::World, weft::Input>();
}
