// The FollowTarget sample plugin on a million agents, one in a hundred with a target of its own, as a whole step of a
// headless game. The peer's agents lie on the heap and keep three attributes in a map by name, of which a step reads
// one. Both turn each agent to its target and move it. Names end in the number of threads.
#include "comparison.hpp"
#include "crowd_game.hpp"

#include <any>
#include <map>

namespace {

using namespace weft;

constexpr std::size_t kAgents = 1'000'000;
constexpr std::size_t kOverriddenEvery = 100;
constexpr Vec3 kTarget(5000, 300, 0);

std::vector<AgentState> startingAgents() {
    Random random(1, "agents");
    std::vector<AgentState> agents(kAgents, {.velocity = {0, 10, 0}});
    for (AgentState& agent : agents) {
        agent.position.x = random.between(-1000, 1000);
        agent.position.y = random.between(-1000, 1000);
    }
    return agents;
}

Vec3 targetOf(std::size_t id) {
    return id % kOverriddenEvery == 0 ? Vec3(-5000, id / kOverriddenEvery, 0) : kTarget;
}

class WeftAgents : public bench::CrowdGame {
public:
    explicit WeftAgents(unsigned threads) : CrowdGame(startingAgents(), 2, threads, WEFT_FOLLOW_TARGET) {
        group().setSteering({.modules = {{.type = "FollowTarget"}}});
        group().setAttribute("FollowTarget", "targetPosition", kTarget);
        for (AgentId id = 0; id < kAgents; id += kOverriddenEvery) {
            group().setAttribute("FollowTarget", "targetPosition", targetOf(id), id);
        }
    }
};

class MapAgents {
public:
    explicit MapAgents(unsigned threads) : workers_(threads) {
        for (const AgentState& state : startingAgents()) {
            agents_.push_back(std::make_unique<Agent>(
                Agent{state.position,
                      state.velocity,
                      state.heading,
                      {{"mass", state.mass}, {"radius", state.radius}, {kKey, targetOf(agents_.size())}}}));
        }
    }

    [[nodiscard]] Vec3 velocityOf(std::size_t id) const { return {agents_[id]->velocity, 0}; }

    void step() {
        workers_.forEachRange(agents_.size(), 2048, [this](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                Agent& agent = *agents_[index];
                const Vec2 target = std::any_cast<const Vec3&>(agent.values.find(kKey)->second);
                agent.heading = unitOr(target - agent.position, agent.heading);
                agent.velocity = agent.heading * glm::length(agent.velocity);
                agent.position += agent.velocity * bench::kStepSeconds;
            }
        });
    }

private:
    struct Agent {
        Vec2 position, velocity, heading;
        std::map<std::string, std::any> values;
    };
    static inline const std::string kKey = "targetPosition";

    Workers workers_;
    std::vector<std::unique_ptr<Agent>> agents_;
};

/// An agent that heads straight for its target never turns again, so the answer is known for any number of steps.
template <class Simulation, unsigned Threads>
void follow(benchmark::State& state) {
    Simulation simulation(Threads);
    bench::timeSteps(state, simulation, kAgents);
    const std::vector<AgentState> start = startingAgents();
    for (std::size_t id = 0; id < kAgents; ++id) {
        if (glm::distance(simulation.velocityOf(id), glm::normalize(targetOf(id) - start[id].position) * 10.F) >
            1e-3F) {
            state.SkipWithError("an agent is not heading for its target at its own speed");
            return;
        }
    }
}

} // namespace

int main(int argc, char** argv) {
    benchmark::RegisterBenchmark("weft/1", follow<WeftAgents, 1>)->Iterations(50);
    benchmark::RegisterBenchmark("weft/2", follow<WeftAgents, 2>)->Iterations(50);
    benchmark::RegisterBenchmark("maps/1", follow<MapAgents, 1>)->Iterations(4);
    benchmark::RegisterBenchmark("maps/2", follow<MapAgents, 2>)->Iterations(4);
    return bench::compare(argc, argv, {{"maps/1", "weft/1", "at least 15"}, {"maps/2", "weft/2", "at least 15"}});
}
