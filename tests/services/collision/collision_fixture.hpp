#pragma once

#include <weft/collision/collision.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/testing/bitmaps.hpp>
#include <weft/testing/test_game.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// A running game that notes contacts as `+A/B` and `-A/B`.
struct CollisionTest : ::testing::Test, TestGame {
    CollisionTest() : TestGame({registerGraphics, registerCollision}) {
        model("Figure",
              "<mixin name='Sprite'/><mixin name='Collider'/><property name='Image' value='urn:image:ring'/>");
        folder.write("ring.png", bitmapOf({"wwww", "w..w", "w..w", "wwww"}).png());
        folder.write("ring.sheet",
                     "<Sheet Image='urn:image:ring' Columns='2'><Clip Name='swap' Frames='0-1' Seconds='1'/></Sheet>");
        start({"Game.StepRate=1"});
        onContact = bus().subscribe<Contact>([this](const Contact& contact) {
            heard.push_back((contact.phase == ContactPhase::Begin ? '+' : '-') + contact.a.name + '/' + contact.b.name);
            last = contact;
        });
    }

    [[nodiscard]] World& world() const { return service<World>(); }
    [[nodiscard]] Collision& collision() const { return service<Collision>(); }
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Entity body(const std::string& name, Vec2 position, Vec2 size, std::vector<NamedValue> values = {}) const {
        values.insert(values.end(), {{"Position", position}, {"ColliderSize", size}});
        return world().spawn(size == Vec2(0) ? "Figure" : "Collider", values, {.name = name});
    }
    [[nodiscard]] Vec2 positionOf(Entity entity) const { return world().placement(entity).position; }
    // NOLINTNEXTLINE(modernize-use-nodiscard)
    Entity solid(Vec2 position, Vec2 size) const { return body("Wall", position, size, {{"IsSolid", true}}); }
    void expectAt(Entity entity, Vec2 expected, float slack = 0.01F) const {
        EXPECT_NEAR(positionOf(entity).x, expected.x, slack);
        EXPECT_NEAR(positionOf(entity).y, expected.y, slack);
    }
    /// Runs a step, and gives its contacts.
    std::vector<std::string> next() {
        step();
        return std::exchange(heard, {});
    }
    /// The same, after a move.
    std::vector<std::string> move(Entity entity, Vec2 offset) {
        world().property<Vec3>("Position").edit(entity) += Vec3(offset, 0);
        return next();
    }

    std::vector<std::string> heard;
    Contact last;
    Subscription onContact;
};

} // namespace weft::testing
