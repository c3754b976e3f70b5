#include "crowd_routes.hpp"

#include <weft/steering/route.hpp>

#include <atomic>

namespace weft::detail {

/// Puts each agent's target straight ahead on its way, and as far off as the way is long.
class FlowRoute final : public Route {
public:
    FlowRoute(FlowField field, const Desire& desire)
        : field_(std::move(field)), targetRadius_(desire.targetRadius),
          stopsIfStranded_(!desire.isInverse && !desire.sensorRange) {}

    [[nodiscard]] std::optional<Vec2> targetFrom(Vec2 position) const override {
        const std::optional<WayAhead> way = field_.wayFrom(position);
        if (!way && !hasStranded()) {
            hasStranded_.store(true, std::memory_order_relaxed);
        }
        if (!way && !stopsIfStranded_) {
            return std::nullopt;
        }
        // An arrival stops at its TargetRadius, and would back out to it from within.
        const WayAhead ahead = way.value_or(WayAhead());
        return position +
               (ahead.direction != Vec2(0) ? ahead.direction : Vec2(1, 0)) * std::max(ahead.distance, targetRadius_);
    }

    [[nodiscard]] bool hasStranded() const { return hasStranded_.load(std::memory_order_relaxed); }

private:
    FlowField field_;
    float targetRadius_;
    bool stopsIfStranded_;
    mutable std::atomic<bool> hasStranded_ = false;
};

CrowdRoutes::CrowdRoutes(Context& context, World& world, Crowd& crowd, Navigation& navigation)
    : world_(world),
      router_(crowd.setRouter([this, &navigation](Entity group, const Desire& desire, std::span<const Vec2> goals) {
          const auto route = std::make_shared<FlowRoute>(
              navigation.flowTo(goals, navigation.walkerOf(group), desire.targetRadius), desire);
          if (!desire.isInverse) {
              routes_.emplace_back(group, route);
          }
          return route;
      })) {
    context.addSystem({.phase = Phase::Move, .after = {"Crowd"}, .run = [this] { sendEvents(); }});
}

void CrowdRoutes::sendEvents() {
    std::erase_if(stranded_, [this](Entity group) { return !world_.isAlive(group); });
    // A group's routes lie side by side.
    for (std::size_t at = 0; at < routes_.size();) {
        const Entity group = routes_[at].first;
        bool isStranded = false;
        for (; at < routes_.size() && routes_[at].first == group; ++at) {
            isStranded = isStranded || routes_[at].second->hasStranded();
        }
        if (isStranded ? stranded_.insert(group).second : stranded_.erase(group) > 0) {
            world_.send(group, std::string(isStranded ? Navigation::kUnreachableEvent : Navigation::kReachableEvent));
        }
    }
    routes_.clear();
}

void CrowdRoutes::visit(StateVisitor& visitor) const {
    if (!stranded_.empty()) {
        visitor.list("stranded", [&] {
            for (const Entity group : stranded_) {
                if (world_.isAlive(group)) {
                    visitor.field({}, world_.nameOf(group));
                }
            }
        });
    }
}

} // namespace weft::detail
