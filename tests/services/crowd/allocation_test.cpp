#include "crowd_game.hpp"

#include <atomic>
#include <cstdlib>
#include <new>

namespace {

std::atomic<std::size_t> allocationCount = 0;

} // namespace

// A sanitizer has its own of each form, whose memory `free` must not get.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
    ++allocationCount;
    return std::malloc(size);
}

void* operator new(std::size_t size) {
    if (void* memory = operator new(size, std::nothrow)) {
        return memory;
    }
    throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

namespace weft::testing {
namespace {

struct Counter final : CrowdModule {
    explicit Counter(const ModuleContext& context) : group(context.group()) {}
    void endFrame(float /*seconds*/) override { ++group.column<std::uint32_t>("a count of the steps so far")[0]; }
    AgentGroup& group;
};

TEST(Crowd, AllocatesNothingInASteadyStep) {
    CrowdGame game(R"(<Desire Type="NeighborSeparation" SensorRange="9"/><Desire Type="AvoidAgents" SensorRange="9"/>
        <Desire Type="Pursue"><Point Entity="A quarry with a long name"/></Desire><Desire Type="AvoidObstacles"/>
        <Desire Type="CurveSeek"><Curve Points="0,0,0; 900,0,0"/></Desire><Module Type="Counter"/>)",
                   [](Registry& registry) { addCrowdModule<Counter>(registry, "Counter"); });
    game.world.spawn("Collider", {{"IsSolid", true}, {"ColliderSize", Vec2(50)}}, {"A quarry with a long name"});
    game.agent(game.group({{"Count", 5000U}, {"Area", Vec3(2000)}, {"MaxSpeed", 10.F}}));
    game.step(3);
    const std::size_t before = allocationCount;
    EXPECT_GT(before, 0U);
    game.step(70);
    EXPECT_EQ(allocationCount - before, 0U);
    EXPECT_EQ(game.faults(), "");
}

} // namespace
} // namespace weft::testing
