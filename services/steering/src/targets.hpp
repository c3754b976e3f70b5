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
    struct WarmStart {
        std::uint32_t shape = 0;
        Nurbs::Spot spot;
    };

    [[nodiscard]] Target follow(Vec3 position, Vec3 velocity, int dimensions, WarmStart& warmStart) const;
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
    /// A target for each point. State, since an entity's velocity comes from its position in the step before.
    std::vector<Target> moving_;
    /// The sub-targets on curves or surfaces.
    std::vector<Vec3> fixed_;
    /// A Navigate desire's goals and its route in this step.
    std::vector<Vec2> goals_;
    std::shared_ptr<const Route> route_;
    /// By rank. State, since where a search starts decides which point within the tolerance it finds.
    std::vector<WarmStart> warmStarts_;
};

} // namespace weft::detail
