#pragma once

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/test_game.hpp>
#include <weft/text/value_text.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

/// A running game with a crowd, and the file urn:steering:Desires. A plugin that it is given is called `3`.
class CrowdGame : public TestGame {
public:
    explicit CrowdGame(
        const std::string& desires = "", const Entry& plugin = [](Registry&) {}, std::vector<std::string> settings = {})
        : TestGame({registerGraphics, registerCollision, registerCrowd, plugin}),
          world(startWith(desires, std::move(settings))) {}

    void writeSteering(const std::string& desires) const {
        folder.write("Desires.steering", "<Steering>\n" + desires + "</Steering>");
    }

    AgentGroup& group(std::vector<NamedValue> properties = {}, const std::string& name = "Herd") {
        properties.insert(properties.begin(), {"Steering", AssetId{"urn:steering:Desires"}});
        return service<Crowd>().group(world.spawn("AgentGroup", properties, {name}));
    }
    Entity agent(const AgentGroup& of, std::vector<NamedValue> properties = {}) {
        properties.push_back({"AgentGroup", of.entity()});
        return world.spawn("Agent", properties);
    }
    /// Whether a vector property has a value, to a thousandth.
    [[nodiscard]] ::testing::AssertionResult has(Entity entity, const std::string& property, Vec3 expected) const {
        const Value value = world.get(entity, property);
        return ::testing::AssertionResult(glm::distance(std::get<Vec3>(value), expected) < 1e-3F) << formatValue(value);
    }
    [[nodiscard]] ::testing::AssertionResult reported(const std::string& text) {
        return ::testing::AssertionResult(faults().find(text) != std::string::npos) << faults();
    }

    World& world;

private:
    World& startWith(const std::string& desires, std::vector<std::string> settings) {
        writeSteering(desires);
        return start(std::move(settings));
    }
};

} // namespace weft::testing
