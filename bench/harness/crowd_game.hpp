// A headless game with one agent group, so that a benchmark times the whole step as the product runs it.
#pragma once

#include <weft/crowd/crowd.hpp>
#include <weft/host/host.hpp>
#include <weft/standard/standard.hpp>

#include <benchmark/benchmark.h>

#include <ctime>

namespace weft::bench {

inline constexpr float kStepSeconds = 1.F / 60;

class CrowdGame {
public:
    CrowdGame(const std::vector<AgentState>& agents, std::uint32_t dimensions, unsigned threads,
              const std::string& plugin = {})
        : game_({.folder = WEFT_EMPTY_GAME, .settings = {"Game.Threads=" + std::to_string(threads)}}), host_(game_) {
        addStandardPlugins(game_);
        if (!plugin.empty()) {
            game_.loadPlugin(plugin);
        }
        host_.start();
        group_ =
            &host_.service<Crowd>().group(host_.service<World>().spawn("AgentGroup", {{"Dimensions", dimensions}}));
        for (const AgentState& agent : agents) {
            group_->add(agent);
        }
    }

    [[nodiscard]] AgentGroup& group() const { return *group_; }
    [[nodiscard]] Vec3 velocityOf(std::size_t id) const { return group_->get(static_cast<AgentId>(id)).velocity; }
    template <class T>
    [[nodiscard]] T& service() {
        return host_.service<T>();
    }
    [[nodiscard]] Config& config() { return host_.context().config(); }
    [[nodiscard]] const Host& host() const { return host_; }
    void step() { host_.step(); }

private:
    Game game_;
    Host host_;
    AgentGroup* group_ = nullptr;
};

/// Times one step an iteration, after one that fills the buffers.
template <class Simulation>
void timeSteps(benchmark::State& state, Simulation& simulation, std::size_t agents) {
    simulation.step();
    const std::clock_t start = std::clock();
    for ([[maybe_unused]] const auto round : state) {
        simulation.step();
    }
    state.counters["cpu_ns_an_agent"] = 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC /
                                        static_cast<double>(state.iterations()) / static_cast<double>(agents);
}

} // namespace weft::bench
