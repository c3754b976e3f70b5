#include "autopilot.hpp"

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>

#include <fmt/core.h>

namespace weft::testing {

GameOptions shepherdOn(const std::string& map, std::vector<std::string> settings) {
    settings.push_back("Game.InitialWorld=urn:tiled-map:" + map);
    return {.folder = WEFT_SOURCE_FOLDER "/samples/shepherd",
            .settings = std::move(settings),
            .hostFolder = WEFT_BINARY_FOLDER "/bin"};
}

/// Gets behind the sheep that is farthest from the pen, of those that the level needs.
Autopilot::Plan Autopilot::herd(Vec2 dog) {
    World& world = game_.world();
    AgentGroup& flock = game_.service<Crowd>().group(game_.entity("Flock"));
    const FlowField home = game_.service<Navigation>().flowTo(std::array{Actor::named(world, "Pen").position()},
                                                              {.radius = 36, .group = "Homing"});
    std::vector<std::pair<float, std::uint32_t>> loose;
    const auto isPenned = flock.column<bool>("isPenned");
    for (const std::uint32_t index : flock.agents().byId()) {
        if (const auto way = isPenned[index] ? std::nullopt : home.wayFrom(flock.agents().positions()[index])) {
            loose.emplace_back(way->distance, index);
        }
    }
    std::ranges::stable_sort(loose, {}, [](const auto& each) { return each.first; });
    const std::uint32_t needed =
        game_.get<std::uint32_t>("Level", "Goal") - game_.get<std::uint32_t>("Level", "Penned");
    loose.resize(std::min<std::size_t>(loose.size(), needed + 12));
    const auto urgency = [&](const auto& each) {
        const Vec3 at = flock.agents().positions()[each.second];
        // Strays follow by themselves.
        return each.first - 0.45F * glm::distance(dog, Vec2(at)) - (flock.within(at, 240).size() < 26 ? 3000.F : 0.F);
    };
    if (loose.empty()) {
        return {dog};
    }
    const Vec2 sheep(flock.agents().positions()[std::ranges::max(loose, {}, urgency).second]);
    const Vec2 homeward = home.wayFrom(sheep).value().direction;
    const auto wall = game_.service<Collision>().raycast(sheep, sheep - homeward * 130.F, {.onlySolids = true});
    const Vec2 behind = sheep - homeward * (wall ? std::max(0.F, 130 * wall->fraction - 30) : 100);
    return {behind, glm::distance(dog, behind) < 90 && glm::dot(unitOr(sheep - dog, homeward), homeward) > 0.5F};
}

Autopilot::Plan Autopilot::decide(Vec2 dog) {
    for (const Actor& wolf : Actor::every(game_.world(), "Wolf")) {
        const auto& mood = wolf.get<std::string>("Mood");
        const float distance = glm::distance(dog, wolf.position());
        if (mood == "carrying" || (mood != "hiding" && mood != "fleeing" && distance < 480)) {
            return {wolf.position(), distance < 300};
        }
    }
    AgentGroup& flock = game_.service<Crowd>().group(game_.entity("Flock"));
    for (const Actor& gate : Actor::every(game_.world(), "Gate")) {
        const float distance = glm::distance(dog, gate.position());
        if (gate.get<bool>("IsSolid") && distance < 650 && flock.within(Vec3(gate.position(), 0), 150).size() > 12) {
            return {gate.position() + unitOr(dog - gate.position(), Vec2(0)) * 100.F, distance < 330};
        }
    }
    return herd(dog);
}

Vec2 Autopilot::stickToward(Vec2 dog, Vec2 goal, bool& leaps) {
    const auto path = game_.service<Navigation>().findPath(dog, goal, {.radius = 22, .group = "Dog"}, 60);
    const float straight = glm::distance(dog, goal);
    if (!path || path->length > 1.6F * straight + 400) {
        leaps = game_.service<Collision>()
                    .raycast(dog, dog + limited(goal - dog, 110.F), {.onlySolids = true})
                    .has_value() ||
                glm::length(game_.get<Vec3>("Dog", "Velocity")) > 400;
        return unitOr(goal - dog, Vec2(0));
    }
    const auto next = std::ranges::find_if(path->points, [dog](Vec2 point) { return glm::distance(dog, point) > 24; });
    const Vec2 leg = next != path->points.end() ? *next - dog : Vec2(0);
    leaps = glm::length(leg) > 300;
    return unitOr(leg, Vec2(0)) * std::min(1.F, path->length / 70);
}

void Autopilot::send(const std::string& control, const std::string& event) {
    if (std::exchange(sent_[control], event) != event) {
        game_.play("0 " + event);
        script_ += fmt::format("{} {}\n", game_.host().context().step(), event);
    }
}

std::string Autopilot::play() {
    for (game_.step(30); game_.get<std::string>("Level", "Outcome").empty(); game_.step(reactionSteps_)) {
        const Vec2 dog(game_.get<Vec3>("Dog", "Position"));
        const Plan plan = decide(dog);
        bool leaps = false;
        const Vec2 stick = stickToward(dog, plan.goal, leaps);
        send("x", fmt::format("axis GP_AXIS_LEFT_X {:.1f}", stick.x));
        send("y", fmt::format("axis GP_AXIS_LEFT_Y {:.1f}", stick.y));
        send("bark", plan.barks ? "down GP_BUTTON_RDOWN" : "up GP_BUTTON_RDOWN");
        send("leap", leaps ? "down GP_BUTTON_RLEFT" : "up GP_BUTTON_RLEFT");
    }
    for (const char* event :
         {"axis GP_AXIS_LEFT_X 0", "axis GP_AXIS_LEFT_Y 0", "up GP_BUTTON_RDOWN", "up GP_BUTTON_RLEFT"}) {
        send(event, event);
    }
    game_.step(2);
    return game_.get<std::string>("Level", "Outcome");
}

} // namespace weft::testing
