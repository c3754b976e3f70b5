// The rules. The Level's `Outcome` becomes `won`, `late` or `raided`.
#include "flock.hpp"

#include <weft/audio/audio.hpp>
#include <weft/particles/particles.hpp>

namespace shepherd {
namespace {

constexpr const char* kPennedSound = "urn:audio:penned";
constexpr const char* kTakenSound = "urn:audio:taken";
constexpr const char* kBaaSound = "urn:audio:baa";
constexpr const char* kBleatSound = "urn:audio:bleat";

class Level final : public weft::Behavior {
public:
    Level(Entity self, weft::World& world, weft::Crowd& crowd, weft::Audio& audio, weft::Particles& particles)
        : self_{world, self}, crowd_(crowd), audio_(audio), particles_(particles),
          chance_(world.context().random("Voices")) {
        audio.playMusic(self_.get<weft::AssetId>("Music").urn, {.volume = 0.55F});
    }

    void onStep(float seconds) override {
        self_.edit("Cheer") = std::max(0.F, self_.get("Cheer") - 7 * seconds);
        if (weft::AgentGroup* flock = flockOf(self_.world(), crowd_); flock != nullptr && flock->agents().size() > 0) {
            countArrivals(*flock);
            giveVoice(*flock);
        }
        if (isOn()) {
            self_.edit("Clock") += seconds;
            self_.edit<std::string>("Outcome") = outcome();
        }
    }

    void onEvent(const weft::EntityEvent& event) override {
        if (event.name == "Taken" && isOn()) {
            ++self_.edit<std::uint32_t>("Taken");
            audio_.play(kTakenSound, {.volume = 0.8F, .priority = 1});
            shake(self_.world(), 16);
        }
    }

private:
    [[nodiscard]] bool isOn() const { return self_.get<std::string>("Outcome").empty(); }
    [[nodiscard]] std::uint32_t count(const std::string& property) const { return self_.get<std::uint32_t>(property); }

    [[nodiscard]] const char* outcome() const {
        if (count("Penned") >= count("Goal")) {
            return "won";
        }
        if (count("Taken") >= count("Lives")) {
            return "raided";
        }
        return self_.get("Clock") >= self_.get("Seconds") ? "late" : "";
    }

    void countArrivals(weft::AgentGroup& flock) {
        const Actor pen = Actor::named(self_.world(), "Pen");
        if (!pen) {
            return;
        }
        const weft::Box inside = weft::Box::around(pen.position(), pen.get<Vec2>("Size") - 24.F);
        const Sheep sheep(flock);
        for (const std::uint32_t index : flock.agents().byId()) {
            const Vec3 at = flock.agents().positions()[index];
            if (!sheep.isPenned[index] && inside.contains(Vec2(at))) {
                sheep.isPenned[index] = true;
                ++self_.edit<std::uint32_t>("Penned");
                cheer(at);
            }
        }
    }

    /// The chimes climb a pentatonic scale as the pen fills.
    void cheer(Vec3 at) {
        constexpr std::array kScale{0.5F, 0.561F, 0.63F, 0.749F, 0.841F, 1.F, 1.122F, 1.26F, 1.498F, 1.682F, 2.F};
        particles_.burst("Twinkle", {at});
        if (self_.get("Cheer") < 0.4F) {
            self_.edit("Cheer") = 1;
            const std::size_t base = std::min(7U, 7 * count("Penned") / std::max(count("Goal"), 1U));
            audio_.play(kPennedSound, {.volume = 0.3F, .pitch = kScale.at(base + chimes_++ % 4), .position = at});
        }
    }

    /// A frightened flock is a noisy one.
    void giveVoice(weft::AgentGroup& flock) {
        const std::size_t index = chance_.below(flock.agents().size());
        const float fear = Sheep(flock).fear[index];
        if (chance_.unit() < 0.006 + 0.07 * fear) {
            audio_.play(chance_.below(3) == 0 ? kBleatSound : kBaaSound, {.volume = 0.14F + 0.14F * fear,
                                                                          .pitchSpread = 0.2F,
                                                                          .position = flock.agents().positions()[index],
                                                                          .priority = -1});
        }
    }

    Actor self_;
    weft::Crowd& crowd_;
    weft::Audio& audio_;
    weft::Particles& particles_;
    /// These only choose sounds, so they need not be properties.
    weft::Random chance_;
    std::size_t chimes_ = 0;
};

} // namespace

void addLevel(weft::Registry& registry) {
    weft::addBehavior<Level, weft::World, weft::Crowd, weft::Audio, weft::Particles>(registry, "Level");
    for (const char* used : {kPennedSound, kTakenSound, kBaaSound, kBleatSound, "Twinkle"}) {
        weft::addReference(registry, used);
    }
}

} // namespace shepherd
