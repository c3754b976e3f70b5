#include "controls.hpp"

#include "brain.hpp"

#include <algorithm>

namespace chase {
namespace {

constexpr float kZoomPerSecond = 2;
constexpr float kMinZoom = 0.6F;
constexpr float kMaxZoom = 2.5F;

} // namespace

Controls::Controls(weft::Context& context, weft::World& world, weft::Input& input, weft::Cameras& cameras)
    : context_(context), world_(world), input_(input), cameras_(cameras) {
    on("CHASE_SWIM", [this](weft::Vec2 stick) { world_.set(world_.find("Hero"), "Stick", stick); });
    on("CHASE_DRIVE", [this](weft::Vec2 stick) { world_.set(world_.find("Brain"), "Stick", stick); });
    for (const BrainMode& mode : kBrainModes) {
        on(mode.action, [this, mode](weft::Vec2) { world_.set(world_.find("Brain"), "Mode", std::string(mode.name)); });
    }
    on("CHASE_SLOWER", [this](weft::Vec2) { changeBrainSpeed(-Brain::kSpeedNotch); });
    on("CHASE_FASTER", [this](weft::Vec2) { changeBrainSpeed(Brain::kSpeedNotch); });
    const auto zoomPerStep = static_cast<float>(weft::exact::pow(kZoomPerSecond, context.stepSeconds()));
    on("CHASE_ZOOM_OUT", [this, zoomPerStep](weft::Vec2) { zoomBy(1 / zoomPerStep); });
    on("CHASE_ZOOM_IN", [this, zoomPerStep](weft::Vec2) { zoomBy(zoomPerStep); });
    on("CHASE_RESTART",
       [this](weft::Vec2) { world_.switchTo(context_.config().get<std::string>("Game.InitialWorld")); });
    on("CHASE_QUIT", [this](weft::Vec2) { context_.quit(); });
}

void Controls::on(std::string_view action, std::function<void(weft::Vec2)> handler) {
    subscriptions_.push_back(context_.bus().subscribe<weft::ActionMessage>(
        input_.category(action),
        [handler = std::move(handler)](const weft::ActionMessage& message) { handler(message.value); }));
}

void Controls::changeBrainSpeed(float change) {
    float& speed = world_.property<float>("CruiseSpeed").edit(world_.find("Brain"));
    speed = std::clamp(speed + change, 0.F, Brain::kMaxSpeed);
}

void Controls::zoomBy(float factor) {
    float& zoom = world_.property<float>("Zoom").edit(cameras_.current());
    zoom = std::clamp(zoom * factor, kMinZoom, kMaxZoom);
}

} // namespace chase
