// The player: a dog that runs, barks and leaps.
#include "farm.hpp"

#include <weft/audio/audio.hpp>
#include <weft/collision/collision.hpp>
#include <weft/core/easing.hpp>
#include <weft/input/input.hpp>
#include <weft/particles/particles.hpp>

namespace shepherd {
namespace {

constexpr const char* kBarkSound = "urn:audio:bark";
constexpr const char* kLeapSound = "urn:audio:leap";
constexpr const char* kLandSound = "urn:audio:land";

class Dog final : public weft::Behavior {
public:
    Dog(Entity self, weft::World& world, weft::Input& input, weft::Collision& collision, weft::Audio& audio,
        weft::Particles& particles)
        : self_{world, self}, input_(input), collision_(collision), audio_(audio), particles_(particles) {}

    void onStep(float seconds) override {
        for (const char* wait : {"BarkWait", "LeapWait"}) {
            self_.edit(wait) = std::max(0.F, self_.get(wait) - seconds);
        }
        if (input_.pressed("BARK") && self_.get("BarkWait") == 0) {
            bark();
        }
        if (self_.get("LeapLeft") > 0) {
            fly(seconds);
        } else if (input_.pressed("LEAP") && self_.get("LeapWait") == 0) {
            leap(seconds);
        } else {
            run(seconds);
        }
    }

private:
    [[nodiscard]] Vec2 ahead() const { return weft::rotated({0, 1}, self_.placement().rotation); }

    void turnToward(Vec2 direction, float share) const {
        const weft::Angle now = self_.placement().rotation;
        const weft::Angle turn = (weft::angleOf(direction) - weft::Angle::degrees(90) - now).wrapped();
        self_.edit<Vec3>("Rotation").z = static_cast<float>((now + turn * share).wrapped().inDegrees());
    }

    void run(float seconds) {
        const Vec2 stick = input_.value("RUN");
        Vec3& velocity = self_.edit<Vec3>("Velocity");
        velocity = glm::mix(velocity, Vec3(stick * self_.get("RunSpeed"), 0), weft::shareOfStep(0.17F, seconds));
        const float speed = glm::length(velocity);
        if (stick != Vec2(0)) {
            turnToward(stick, weft::shareOfStep(0.26F, seconds));
        }
        self_.edit<std::string>("Clip") = speed > 220 ? "run" : (speed > 30 ? "walk" : "stand");
        if (speed > 220 && self_.world().context().step() % 3 == 0) {
            particles_.burst("Dust", {Vec3(self_.position() - ahead() * 26.F, 0)});
        }
    }

    void bark() {
        self_.edit("BarkWait") = self_.get("BarkSeconds");
        self_.world().spawn("Bark", {{"Position", self_.position() + ahead() * 30.F}});
        audio_.play(kBarkSound, {.volume = 0.85F, .pitchSpread = 0.08F, .follows = self_.entity(), .priority = 1});
        shake(self_.world(), 5);
    }

    /// The longest leap that ends on free ground within the field.
    [[nodiscard]] float reachAlong(Vec2 direction) {
        const Actor level = Actor::named(self_.world(), "Level");
        const float radius = self_.get<Vec2>("ColliderSize").x / 2 + 2;
        for (int twentieths = 20; twentieths > 0; --twentieths) {
            const float length = self_.get("LeapLength") * static_cast<float>(twentieths) / 20;
            const Vec2 end = self_.position() + direction * length;
            if ((!level || boxOf(level).contains(end)) &&
                collision_.within(weft::Shape::circle(end, radius), {.onlySolids = true}).empty()) {
                return length;
            }
        }
        return 0;
    }

    void leap(float seconds) {
        const Vec2 direction = weft::unitOr(input_.value("RUN"), ahead());
        // A whole number of steps, so that it lands just where it looked.
        const float flight = std::max(1.F, std::round(self_.get("LeapSeconds") / seconds)) * seconds;
        self_.edit("LeapLeft") = flight - seconds / 2;
        self_.edit<Vec3>("Velocity") = Vec3(direction * (reachAlong(direction) / flight), 0);
        turnToward(direction, 1);
        setAirborne(true);
        audio_.play(kLeapSound, {.volume = 0.4F, .pitchSpread = 0.1F, .follows = self_.entity()});
    }

    void fly(float seconds) {
        const float left = self_.edit("LeapLeft") = std::max(0.F, self_.get("LeapLeft") - seconds);
        const float share = left / self_.get("LeapSeconds");
        const float height = self_.edit("Height") = 4 * share * (1 - share);
        self_.edit<Vec2>("Size") = Vec2(112 + 50 * height);
        if (left == 0) {
            self_.edit("LeapWait") = 0.35F;
            self_.edit<Vec3>("Velocity") *= 0.5F;
            setAirborne(false);
            audio_.play(kLandSound, {.volume = 0.5F, .pitchSpread = 0.1F, .follows = self_.entity()});
        }
    }

    /// In the air it meets nothing and scares nobody, so it can leap a flock to get behind it.
    void setAirborne(bool isAirborne) const {
        self_.edit<std::string>("CollidesWith") = isAirborne ? "Birds" : "";
        self_.edit<std::string>("Clip") = isAirborne ? "leap" : "run";
        self_.edit<std::int32_t>("Layer") = isAirborne ? 6 : 2;
        self_.edit("Scare") = isAirborne ? 0 : 1;
        particles_.burst("Dust", {Vec3(self_.position(), 0), {}, 1.6F}, 10);
    }

    Actor self_;
    weft::Input& input_;
    weft::Collision& collision_;
    weft::Audio& audio_;
    weft::Particles& particles_;
};

/// A ring that spreads from the dog. It drives sheep, opens gates and sends wolves home.
class Bark final : public weft::Behavior {
public:
    Bark(Entity self, weft::World& world) : self_{world, self} {}

    void onStep(float seconds) override {
        constexpr float kSeconds = 0.4F;
        const float left = 1 - std::min(1.F, (self_.edit("Age") += seconds) / kSeconds);
        const float radius = self_.get("ScareRange") * 0.8F * (1 - left * left);
        self_.edit<Vec2>("Size") = Vec2(2 * radius);
        self_.edit<weft::ColorA>("Tint").a = 0.75F * left;
        for (const auto& [model, event] : {std::pair("Wolf", "Scare"), std::pair("Gate", "Open")}) {
            for (const Actor& hearer : Actor::every(self_.world(), model)) {
                if (distanceTo(boxOf(hearer, "ColliderSize"), self_.position()) < radius) {
                    hearer.send(event);
                }
            }
        }
        if (left == 0) {
            self_.world().destroy(self_.entity());
        }
    }

private:
    Actor self_;
};

} // namespace

void addDog(weft::Registry& registry) {
    weft::addBehavior<Dog, weft::World, weft::Input, weft::Collision, weft::Audio, weft::Particles>(registry, "Dog");
    weft::addBehavior<Bark, weft::World>(registry, "Bark");
    for (const char* used : {kBarkSound, kLeapSound, kLandSound, "Bark", "Dust"}) {
        weft::addReference(registry, used);
    }
}

} // namespace shepherd
