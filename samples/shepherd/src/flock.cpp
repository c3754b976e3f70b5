// How sheep move. The desires of sheep.steering keep them together, and this module adds fear, rest and the pen.
#include "flock.hpp"

#include <weft/navigation/navigation.hpp>

#include <cmath>

namespace shepherd {
namespace {

constexpr float kSheepRadius = 12;
constexpr weft::WayAhead kNoWay{.distance = 1e9F};

class Flock final : public weft::CrowdModule {
public:
    Flock(const weft::ModuleContext& context, weft::World& world, weft::Navigation& navigation)
        : group_(context.group()), world_(world), navigation_(navigation),
          fleeSpeed_(context.attribute<float>("fleeSpeed")), homing_(context.attribute<float>("homing")),
          lure_(context.attribute<float>("lure")), calming_(context.attribute<float>("calming")),
          company_(context.attribute<std::uint32_t>("company")) {}

    void initFrame(float seconds) override {
        const Sheep sheep(group_);
        const Field field = survey(sheep);
        const auto positions = group_.agents().positions();
        const auto velocities = group_.editVelocities();
        for (std::size_t index = 0; index < group_.agents().size(); ++index) {
            const Vec2 at(positions[index]);
            const Vec2 velocity(velocities[index]);
            const weft::AgentId id = group_.agents().ids()[index];
            float& fear = sheep.fear[index];
            fear = std::max(0.F, fear - seconds / calming_.value());
            const Urge urge = sheep.isPenned[index] && field.pen
                                  ? urgeInPen(*field.pen, at, id)
                                  : urgeOutside(field, field.ways[index], at, velocity, fear).value_or(graze(id));
            velocities.set(index, Vec3(glm::mix(velocity, urge.velocity, urge.rate * seconds), 0));
        }
    }

    void endFrame(float seconds) override {
        const Sheep sheep(group_);
        for (std::size_t index = 0; index < group_.agents().size(); ++index) {
            const Vec2 velocity(group_.agents().velocities()[index]);
            const float speed = glm::length(velocity);
            sheep.clipTime[index] += seconds * (speed > Sheep::kWalk ? speed / 130 : 1);
            if (speed > Sheep::kWalk) {
                sheep.facing[index] = weft::unitOr(sheep.facing[index] + velocity * (seconds * 0.09F), Vec2(0, 1));
            }
        }
    }

private:
    struct Threat {
        Vec2 position;
        float range;
        float strength;
    };
    struct Field {
        std::vector<Threat> threats;
        std::optional<weft::Box> pen;
        /// For each sheep, the way to the pen, and the distance of the flock's middle one.
        std::vector<weft::WayAhead> ways;
        float middle = 0;
    };
    /// A velocity, and the share of the way to it that a second covers.
    struct Urge {
        Vec2 velocity;
        float rate;
    };

    Field survey(const Sheep& sheep) {
        const weft::Agents& agents = group_.agents();
        Field field{.ways = std::vector(agents.size(), kNoWay), .middle = kNoWay.distance};
        for (const Actor& scary : Actor::every(world_, "Scary")) {
            field.threats.push_back({scary.position(), scary.get("ScareRange"), scary.get("Scare")});
        }
        if (const Actor pen = Actor::named(world_, "Pen"); pen && agents.size() > 0) {
            field.pen = boxOf(pen);
            // No gate stops this group, so sheep know the way while one is shut. The wide body keeps it off the walls.
            const weft::FlowField home =
                navigation_.flowTo(std::array{pen.position()}, {.radius = 3 * kSheepRadius, .group = "Homing"});
            for (std::size_t index = 0; index < agents.size(); ++index) {
                field.ways[index] =
                    sheep.isPenned[index] ? weft::WayAhead() : home.wayFrom(agents.positions()[index]).value_or(kNoWay);
            }
            std::vector<weft::WayAhead> sorted = field.ways;
            const auto middle = sorted.begin() + std::ssize(sorted) / 2;
            std::ranges::nth_element(sorted, middle, {}, &weft::WayAhead::distance);
            field.middle = middle->distance;
        }
        return field;
    }

    /// Whether a sheep has been left behind with few others. It hurries after the flock, which saves the player a
    /// chore.
    [[nodiscard]] bool isStray(const Field& field, const weft::WayAhead& way, Vec2 at) const {
        return way.distance > field.middle + 250 && group_.within({at, 0}, 240).size() < company_.value();
    }

    static Urge urgeInPen(const weft::Box& pen, Vec2 at, weft::AgentId id) {
        const Vec2 spot = pen.center() + (pen.size() - 90.F) * (Vec2(quirkOf(id, 1), quirkOf(id, 2)) - 0.5F);
        const float pace = std::clamp(glm::distance(at, spot) - 70, 0.F, 130.F);
        return {weft::unitOr(spot - at, Vec2(0)) * pace, 5};
    }

    /// Mostly it stands with its head down. Now and then, in a rhythm of its own, it takes a few steps.
    [[nodiscard]] Urge graze(weft::AgentId id) const {
        const weft::Context& context = world_.context();
        const double rounds =
            static_cast<double>(context.step()) * context.stepSeconds() / (5 + 4 * quirkOf(id, 2)) + quirkOf(id, 1);
        const Vec2 way = weft::directionOf(weft::Angle::degrees(360 * quirkOf(id, 3) + 137.5 * std::floor(rounds)));
        return {rounds - std::floor(rounds) < 0.16 ? way * 70.F : Vec2(0), 11};
    }

    /// Nothing for a sheep that is at ease.
    std::optional<Urge> urgeOutside(const Field& field, const weft::WayAhead& way, Vec2 at, Vec2 velocity,
                                    float& fear) const {
        Vec2 push(0);
        for (const Threat& threat : field.threats) {
            const float nearness = std::max(0.F, 1 - glm::distance(at, threat.position) / threat.range);
            push += weft::unitOr(at - threat.position, Vec2(0)) * (threat.strength * nearness);
        }
        const float alarm = std::min(1.F, 2.2F * glm::length(push));
        fear = std::max(fear, alarm);
        if (alarm < 0.5F && field.pen && way.distance < field.pen->size().x / 2 + lure_.value()) {
            return Urge{way.direction * 140.F, 4};
        }
        // A sheep that runs roughly homeward bends that way, so a flock pours through a gate and does not dash itself
        // on the posts. One that is driven the wrong way bends less.
        const Vec2 away = weft::unitOr(alarm > 0 ? push : velocity, Vec2(0));
        const float bend = homing_.value() * std::clamp(glm::dot(away, way.direction) + 0.9F, 0.5F, 1.F);
        const Vec2 heading = weft::unitOr(away + way.direction * bend, away);
        if (alarm > 0) {
            return Urge{heading * (fleeSpeed_.value() * (0.35F + 0.65F * fear)), 2 + 5 * alarm};
        }
        if (fear < 0.3F && isStray(field, way, at)) {
            return Urge{way.direction * 115.F, 3};
        }
        // It runs on while it is afraid, follows others that run, and otherwise soon stops to graze.
        const float speed = glm::length(velocity);
        if (fear == 0 && speed < 70) {
            return std::nullopt;
        }
        return Urge{heading * std::max(fear * fleeSpeed_.value() * 0.7F, speed * 0.9F - 22), 3};
    }

    weft::AgentGroup& group_;
    weft::World& world_;
    weft::Navigation& navigation_;
    weft::Attribute<float> fleeSpeed_;
    weft::Attribute<float> homing_;
    weft::Attribute<float> lure_;
    weft::Attribute<float> calming_;
    weft::Attribute<std::uint32_t> company_;
};

/// Puts its `Count` of sheep out to graze, in the ellipse that it covers.
class Pasture final : public weft::Behavior {
public:
    Pasture(Entity self, weft::World& world, weft::Crowd& crowd) : self_{world, self}, crowd_(crowd) {}

    void onStep(float /*seconds*/) override {
        weft::AgentGroup* flock = self_.get<std::uint32_t>("Count") > 0 ? flockOf(self_.world(), crowd_) : nullptr;
        if (flock == nullptr) {
            return;
        }
        const std::uint32_t count = std::exchange(self_.edit<std::uint32_t>("Count"), 0);
        weft::Random random = self_.world().context().random(self_.world().nameOf(self_.entity()));
        for (std::uint32_t number = 0; number < count; ++number) {
            const float out = std::sqrt((static_cast<float>(number) + 0.5F) / static_cast<float>(count));
            const Vec2 seat = weft::directionOf(weft::Angle::degrees(137.5 * number)) * out;
            const Vec2 facing = weft::directionOf(weft::Angle::degrees(random.between(0, 360)));
            addSheep(*flock, self_.position() + seat * self_.get<Vec2>("Size") / 2.F + facing * 16.F, facing);
        }
    }

private:
    Actor self_;
    weft::Crowd& crowd_;
};

} // namespace

weft::AgentGroup* flockOf(weft::World& world, weft::Crowd& crowd) {
    const Entity flock = world.find("Flock");
    return flock ? &crowd.group(flock) : nullptr;
}

void addSheep(weft::AgentGroup& flock, Vec2 position, Vec2 facing, float fear) {
    const weft::AgentId id =
        flock.add({.position = {position, 0}, .heading = {facing, 0}, .radius = kSheepRadius, .maxSpeed = 260});
    const std::size_t index = flock.agents().indexOf(id).value();
    const Sheep sheep(flock);
    sheep.facing[index] = facing;
    sheep.fear[index] = fear;
}

float quirkOf(weft::AgentId id, int trait) {
    constexpr std::array kStrides{0.6180339887, 0.7548776662, 0.5698402910, 0.4142135624};
    const double turns = id * kStrides.at(static_cast<std::size_t>(trait));
    return static_cast<float>(turns - std::floor(turns));
}

void addFlock(weft::Registry& registry) {
    weft::addCrowdModule<Flock, weft::World, weft::Navigation>(
        registry, "Flock",
        {{"fleeSpeed", 200.F}, {"homing", 1.F}, {"lure", 150.F}, {"calming", 1.5F}, {"company", 20U}});
    weft::addBehavior<Pasture, weft::World, weft::Crowd>(registry, "Pasture");
}

} // namespace shepherd
