#include "hud.hpp"

#include "controls.hpp"

#include <weft/graphics/font.hpp>

namespace hello {
namespace {

constexpr float kKeyFontSize = 21;
constexpr float kKeyHeight = 40;
constexpr float kWideKeyWidth = 104;
constexpr float kKeyMargins = 14;

} // namespace

Hud::Hud(weft::Context& context, weft::World& world, weft::Input& input)
    : world_(world), input_(input), keys_(input.rebinding(kActionMap)) {
    context.addSystem(weft::Phase::React, [this] {
        showScore();
        showKeys();
    });
}

void Hud::showScore() {
    const weft::Entity deck = world_.find("Deck");
    const weft::Entity score = world_.find("Score");
    if (!deck || !score) {
        return;
    }
    const weft::Box planks =
        weft::Box::around(world_.placement(deck).position, std::get<weft::Vec2>(world_.get(deck, "Size")));
    const auto crates = world_.query(world_.property<weft::Vec3>("Position"), world_.property<weft::Entity>("Parent"))
                            .where(world_.ofModel("Crate"));
    std::size_t delivered = 0;
    crates.each([&](weft::Vec3 position, weft::Entity carrier) {
        delivered += !carrier && planks.contains(position) ? 1U : 0U;
    });
    text_.set(score, delivered == crates.count()
                         ? "All on deck. Well done!"
                         : "Crates on deck: " + std::to_string(delivered) + " of " + std::to_string(crates.count()));
}

void Hud::showKeys() {
    world_.query(world_.property<std::string>("Action")).each([this](weft::Entity name, const std::string& action) {
        if (keys_.map().find(action) != nullptr) {
            showKey(name, input_.prompt(action));
        }
    });
}

/// A long name gets a wide cap, which grows to the left, away from its caption.
void Hud::showKey(weft::Entity name, const std::string& label) {
    if (text_.get(name) == label) {
        return;
    }
    const float width = weft::Font::builtIn().layout(label, {.size = kKeyFontSize}).bounds.size().x;
    const bool isWide = width + kKeyMargins > kKeyHeight;
    const float capWidth = isWide ? kWideKeyWidth : kKeyHeight;
    const auto cap = std::get<weft::Entity>(world_.get(name, "Parent"));
    world_.set(cap, "Image", weft::AssetId{isWide ? kWideKeycap : "urn:image:keycap"});
    world_.set(cap, "Size", weft::Vec2(capWidth, kKeyHeight));
    world_.set(cap, "Origin", weft::Vec2(1 - kKeyHeight / 2 / capWidth, 0.5F));
    world_.teleport(name, {(kKeyHeight - capWidth) / 2, 1.5F, 0});
    world_.set(name, "FontSize", kKeyFontSize * std::min((capWidth - kKeyMargins) / width, 1.F));
    text_.set(name, label);
}

} // namespace hello
