#include "hud.hpp"

#include "brain.hpp"
#include "panel.hpp"

#include <weft/core/names.hpp>

#include <algorithm>

namespace chase {

Hud::Hud(weft::Context& /*context*/, weft::World& world, weft::Input& input, weft::Graphics& graphics,
         weft::Sprites& sprites)
    : world_(world), input_(input), sprites_(sprites), pearls_(world.query().where(world.ofModel("Pearl"))),
      painter_(graphics.addPainter([this](weft::Canvas& canvas) {
          paintBrain(canvas);
          paintGoal(canvas);
          paintKeys(canvas);
          paintResult(canvas);
      })) {}

void Hud::paintBrain(weft::Canvas& canvas) const {
    const weft::Entity brain = world_.find("Brain");
    const Panel panel(canvas, weft::Anchor::TopLeft, {16, -120}, {344, 104});
    panel.text("THE BRAIN", {16, 86}, 13, kPink);
    float x = 10;
    for (const BrainMode& mode : kBrainModes) {
        const bool isChosen = weft::sameName(world_.property<std::string>("Mode").get(brain), mode.name);
        if (isChosen) {
            panel.plate({{x, 41}, {x + 106, 73}}, 8, faded(kPink, 0.25F));
        }
        const float end = panel.keys(input_.prompt(mode.action), {x + 5, 57}, isChosen ? kPink : kAqua);
        panel.text(mode.name, {end + 4, 57}, 17, isChosen ? kPale : kDim);
        x += 109;
    }

    const float speed = world_.property<float>("CruiseSpeed").get(brain);
    x = panel.keys(input_.prompt("CHASE_SLOWER"), {15, 21}) + 4;
    for (int notch = 1; static_cast<float>(notch) * Brain::kSpeedNotch <= Brain::kMaxSpeed; ++notch) {
        const bool isLit = static_cast<float>(notch) * Brain::kSpeedNotch <= speed;
        panel.plate({{x, 14}, {x + 10, 28}}, 2, faded(kPink, isLit ? 1 : 0.16F));
        x += 13;
    }
    x = panel.keys(input_.prompt("CHASE_FASTER"), {x + 4, 21});
    panel.text("Speed " + std::to_string(std::lround(speed)), {x + 7, 21}, 17);
}

void Hud::paintGoal(weft::Canvas& canvas) const {
    const Panel panel(canvas, weft::Anchor::Top, {-160, -92}, {320, 76});
    const auto isVisible = world_.property<bool>("IsVisible");
    const std::vector<weft::Entity> pearls = pearls_.entities();
    auto aboard = std::ranges::count_if(pearls, [&](weft::Entity pearl) { return !isVisible.get(pearl); });
    const bool isOpen = std::cmp_equal(aboard, pearls.size());
    weft::Vec2 socket(178 - 18 * static_cast<float>(pearls.size()), 50);
    for (const weft::Entity pearl : pearls) {
        panel.picture(sprites_.frameOf(pearl), socket, 30, aboard-- > 0 ? weft::ColorA() : faded(kDim, 0.22F));
        socket.x += 36;
    }
    panel.text(isOpen ? "The portal is open. Dive in!" : "Gather the pearls to open the portal", {160, 19}, 16,
               isOpen ? kAmber : kDim, weft::Align::Center);
}

void Hud::paintKeys(weft::Canvas& canvas) const {
    const Panel panel(canvas, weft::Anchor::BottomLeft, {16, 16}, {768, 44});
    float x = 12;
    const auto explain = [&](const std::string& prompt, std::string_view meaning) {
        x = panel.keys(prompt, {x, 22}) + 5;
        panel.text(meaning, {x, 22}, 16);
        x += weft::Font::builtIn().layout(meaning, {16}).bounds.size().x + 24;
    };
    explain(input_.prompt("CHASE_SWIM"), "Swim");
    explain(input_.prompt("CHASE_DRIVE"), "Drive the Brain");
    explain(input_.prompt("CHASE_ZOOM_OUT") + ' ' + input_.prompt("CHASE_ZOOM_IN"), "Zoom");
    explain(input_.prompt("CHASE_RESTART"), "Restart");
    explain(input_.prompt("CHASE_QUIT"), "Quit");
}

void Hud::paintResult(weft::Canvas& canvas) const {
    const weft::Entity hero = world_.find("Hero");
    if (!world_.property<bool>("IsHome").get(hero)) {
        return;
    }
    const long seconds = std::lround(world_.property<float>("DiveTime").get(hero));
    const std::uint32_t stings = world_.property<std::uint32_t>("Stings").get(hero);
    const Panel panel(canvas, weft::Anchor::Bottom, {-210, 72}, {420, 142});
    panel.text("Safe home!", {210, 104}, 42, kAmber, weft::Align::Center);
    panel.text(std::to_string(seconds) + " seconds, " + std::to_string(stings) + (stings == 1 ? " sting" : " stings"),
               {210, 62}, 21, kPale, weft::Align::Center);
    panel.text("Dive again", {panel.keys(input_.prompt("CHASE_RESTART"), {156, 26}) + 5, 26}, 16, kDim);
}

} // namespace chase
