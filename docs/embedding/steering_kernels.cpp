#include <weft/steering/kinematics.hpp>
#include <weft/steering/steerer.hpp>

#include <iostream>

int main() {
    weft::Agents agents;
    agents.add({.position = {-200, 90, 0}});
    const weft::Desire arrive{.type = weft::DesireType::PointArrival, .points = {{{30, 40, 0}}}, .stoppingRange = 50};
    weft::Steerer steerer({.desires = {arrive}});
    weft::Surroundings nothing;
    weft::Workers workers;
    const weft::Compute compute{workers, weft::supportedSimd().back()};
    for (int step = 0; step < 600; ++step) {
        steerer.sense(agents, nothing, 1.F / 60, compute);
        steerer.steer(agents, compute);
        weft::advanceAgents(agents, 1.F / 60, weft::AgentLead::Velocity, compute);
    }
    std::cout << std::round(agents.positions().x[0]) << ", " << std::round(agents.positions().y[0]) << '\n';
}
