#pragma once

#include "desire_traits.hpp"

namespace weft::detail {

/// Where one desire sends each agent. Targets are dealt out in the order of the agents' ids.
class Targets {
public:
    struct Target {
        Vec3 position{0};
        Vec3 velocity{0};
        bool exists = true;
    };

    /// The desire must outlive it.
    explicit Targets(const Desire& desire);

    /// Follows entities, and spreads the sub-targets again if the number of agents has changed.
    void update(std::size_t agentCount, Surroundings& surroundings, float seconds, Workers& workers);
    /// The target of an agent with this rank, place and velocity.
    [[nodiscard]] Target of(std::size_t rank, Vec3 position, Vec3 velocity, int dimensions) const;
    /// Sets a tile's targets. Several threads may do so at once, for different agents.
    void fill(Tile& tile, const std::uint32_t* ranks, int dimensions);

private:
    /// Where a follower's last search ended.
    struct Trail {
        std::uint32_t shape = 0;
        Nurbs::Spot spot;
    };

    [[nodiscard]] Target follow(Vec3 position, Vec3 velocity, int dimensions, Trail& trail) const;
    void chooseShapes();
    void followCurves(Surroundings& surroundings);
    void spread(std::size_t agentCount, Workers& workers);

    const Desire* desire_;
    std::span<const PointTarget> points_;
    std::vector<Nurbs> shapes_;
    /// For each of the desire's entity curves, its points in the last step.
    std::vector<std::vector<Vec3>> curvePoints_;
    std::vector<Vec3> newPoints_;
    bool isFollowing_;
    std::vector<Target> moving_;
    std::vector<Vec3> fixed_;
    /// For Navigate.
    std::vector<Vec2> goals_;
    std::shared_ptr<const Route> route_;
    /// By rank. One that has passed to another agent only makes a search slower.
    std::vector<Trail> trails_;
};

} // namespace weft::detail
