#include "recorded_game.hpp"

#include <cmath>

namespace weft::testing {
namespace {

/// A hand that never rests: it moves from one random target to the next, and trembles.
class Hand {
public:
    Hand(const std::string& name, float lowest, float highest, float tremor)
        : random_(3, name), lowest_(lowest), highest_(highest), tremor_(tremor) {}

    float after(float seconds) {
        if (progress_ += seconds / duration_; progress_ >= 1) {
            from_ = std::exchange(to_, random_.between(lowest_, highest_));
            duration_ = random_.between(0.3F, 1);
            progress_ = 0;
        }
        const float eased = progress_ * progress_ * (3 - 2 * progress_);
        return std::round(
            std::clamp(from_ + (to_ - from_) * eased + random_.between(-tremor_, tremor_), lowest_, highest_));
    }

private:
    Random random_;
    float lowest_, highest_, tremor_;
    float from_ = 0, to_ = 0, progress_ = 1, duration_ = 1;
};

struct Restless final : Service {
    explicit Restless(Context& hostContext) : context(hostContext) {}
    void visitState(StateVisitor& state) const override { state.field("step", context.step()); }
    Context& context;
};

} // namespace

using Size = RecordedGame;

/// The mouse reports 500 times a second across a 1920 by 1080 window, and a 16-bit stick 120 times. Five services
/// change in every step.
TEST_F(Size, AnHourWithAMouseAndAStickThatNeverRestIsUnder5MB) {
    constexpr int kSteps = 60 * 60 * 60;
    entry = [](Registry& registry) {
        for (const char* name : {"A", "B", "C"}) {
            registry.addService<Restless>(name);
        }
    };
    Hand x("x", 0, 1919, 0.3F);
    Hand y("y", 0, 1079, 0.3F);
    std::array stick{Hand("u", -32767, 32767, 40), Hand("v", -32767, 32767, 40)};
    begin();
    auto& input = host->service<Input>();
    for (int step = 0, reports = 0; step < kSteps; ++step) {
        for (; reports * 60 < step * 500; ++reports) {
            input.push({.type = DeviceEvent::Type::Move, .position = Vec2{x.after(0.002F), y.after(0.002F)} / 1.5F});
        }
        for (int report = 0; report < 2; ++report) {
            input.push(DeviceEvent::axis(Control("GP_AXIS_LEFT_X"), stick[0].after(1.F / 120) / 32767));
            input.push(DeviceEvent::axis(Control("GP_AXIS_LEFT_Y"), stick[1].after(1.F / 120) / 32767));
        }
        if (step % 10 == 0) {
            input.push({.control = Control::at(static_cast<std::size_t>(step / 20 % 26)),
                        .value = step % 20 == 0 ? 1.F : 0.F});
        }
        host->step();
    }
    const std::size_t sizeIfKilled = folder.read(file).size();
    end();
    RecordProperty("bytes", std::to_string(folder.read(file).size()));
    EXPECT_LT(sizeIfKilled, 5'000'000U);
    EXPECT_LE(folder.read(file).size(), sizeIfKilled + 1000);
    EXPECT_EQ(recording().steps(), kSteps);
}

} // namespace weft::testing
