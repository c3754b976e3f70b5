// HelloWorld: carry the crates to the deck, and keep away from the Brain. It shows both ways of handling keys: the
// arrows arrive as raw messages, and picking up and dropping come through an action map, which can be edited with no
// rebuild.
#include "controls.hpp"
#include "hud.hpp"
#include "pause_menu.hpp"
#include "walker.hpp"

#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/world/checks.hpp>

namespace hello {
namespace {

class HelloWorld final : public weft::Service {
public:
    static constexpr std::string_view kName = "HelloWorld";

    HelloWorld(weft::Context& context, weft::World& world, weft::Input& input)
        : context_(context), world_(world), actions_(input.activate(kActionMap)),
          onKeyDown_(
              context.bus().subscribe<weft::KeyDown>([this](const weft::KeyDown& down) { steer(down.key, true); })),
          onKeyUp_(context.bus().subscribe<weft::KeyUp>([this](const weft::KeyUp& up) { steer(up.key, false); })),
          onPickup_(relay(input.category("HELLOWORLD_ACTION_PICKUP"), "PickupEntity")),
          onDrop_(relay(input.category("HELLOWORLD_ACTION_DROP"), "DropEntity")) {}

private:
    void steer(weft::Control key, bool isDown) {
        for (const Arrow& arrow : kArrows) {
            if (const weft::Entity jack = world_.find("Jack"); jack && key == arrow.key) {
                world_.set(jack, arrow.property, isDown);
            }
        }
    }

    /// Turns an action into an event for Jack.
    weft::Subscription relay(weft::Channel action, const char* event) {
        return context_.bus().subscribe<weft::ActionMessage>(action,
                                                             [this, event](const weft::ActionMessage& /*action*/) {
                                                                 if (const weft::Entity jack = world_.find("Jack")) {
                                                                     world_.send(jack, event);
                                                                 }
                                                             });
    }

    weft::Context& context_;
    weft::World& world_;
    weft::ActiveMap actions_;
    weft::Subscription onKeyDown_;
    weft::Subscription onKeyUp_;
    weft::Subscription onPickup_;
    weft::Subscription onDrop_;
};

} // namespace
} // namespace hello

WEFT_PLUGIN(registry) {
    weft::addReference(registry, hello::kActionMap);
    weft::addReference(registry, hello::PauseMenu::kMenuMap);
    weft::addReference(registry, hello::PauseMenu::kWorld);
    weft::addReference(registry, hello::Hud::kWideKeycap);
    registry.addService<hello::HelloWorld, weft::World, weft::Input>();
    registry.addService<hello::Hud, weft::World, weft::Input>();
    registry.addService<hello::PauseMenu, weft::World, weft::Input>();
    weft::addBehavior<hello::Walker, weft::World>(registry, "Walker");
}
