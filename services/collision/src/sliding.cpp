// The order in which bodies slide, and what each rides. Solids go first, and then the rest. Each solid waits at its
// start for its turn, so two that meet head-on cannot pass through each other. One that stands on another goes after
// it and does not stop it, unless that would crush it: then all slide again, with that rider in the way.
#include "contacts.hpp"
#include "slider.hpp"

#include <glm/vector_relational.hpp>

#include <algorithm>
#include <map>

namespace weft::detail {
namespace {

/// The cosine of the steepest slope that a body stands on, which is a little over 60 degrees.
constexpr float kSteepestFloor = 0.49F;
constexpr int kMaxPasses = 4;

/// A body whose own `Position` or `Rotation` has changed.
struct Mover {
    const Body* body = nullptr;
    Movement wanted;
    /// The part of its travel that is not its parent's doing.
    PreciseVec2 ownTravel{0};
    /// Whether it is solid, or the parent of a solid. Others depend on where such a leader ends.
    bool leads = false;
    /// For a leader: those that it stands on, those that stand on it, and one of the solids under it that move.
    std::vector<Mover*> supports;
    std::vector<Mover*> riders;
    const Body* floor = nullptr;
    /// Whether it is being crushed, and so stops what it stands on.
    bool isCrushed = false;
    /// The last leader that could rise into it.
    const Mover* liftedBy = nullptr;
    /// How far it really goes, once it has had its turn.
    std::optional<PreciseVec2> travel;
};

/// A solid that a body stands on, and the point of the world where it does so at the start of the step.
struct GroundContact {
    const Body* solid = nullptr;
    PreciseVec2 point{0};
};

/// A shape of the world, counted from another origin, near which floats are fine however far out that is.
Shape relativeTo(Shape shape, PreciseVec2 origin) {
    for (Vec2& point : std::span(shape.points).first(shape.count)) {
        point = Vec2(PreciseVec2(point) - origin);
    }
    return shape;
}

class SlidingStep {
public:
    SlidingStep(Bodies& bodies, Vec2 down, SlideEvents& events)
        : bodies_(bodies), colliders_(bodies.colliders()), down_(down), events_(events) {}

    void run() {
        findMovers();
        if (leaders_.size() > 1 || (!leaders_.empty() && !bodies_.statics().movements().empty())) {
            std::ranges::for_each(leaders_, [this](Mover* leader) { findSupports(*leader); });
        }
        for (int pass = 0; pass < kMaxPasses && std::exchange(isPassDue_, false); ++pass) {
            slideLeaders();
        }
        for (Mover& mover : movers_) {
            if (!mover.leads) {
                slide(mover);
            }
        }
        bool hasChanged = !events_.hits.empty();
        for (const Mover& mover : movers_) {
            if (mover.travel && *mover.travel != mover.wanted.travel()) {
                colliders_.shift(mover.body->entity, *mover.travel - mover.wanted.travel());
                hasChanged = true;
            }
        }
        if (hasChanged) {
            bodies_.refresh(events_.waypoints);
        }
    }

private:
    void findMovers() {
        movers_.reserve(static_cast<std::size_t>(std::ranges::count_if(colliders_.bodies(), &Body::isMoving)));
        for (const Body& body : colliders_.bodies()) {
            if (body.isMoving) {
                movers_.push_back({&body, bodies_.movementOf(body), colliders_.ownTravelOf(body.entity), body.isSolid});
            }
        }
        // They are in the order of their slots, as the bodies are.
        const auto moverOf = [this](Entity entity) {
            const auto found = std::ranges::lower_bound(movers_, entity.index, {},
                                                        [](const Mover& mover) { return mover.body->entity.index; });
            return found != movers_.end() && found->body->entity == entity ? &*found : nullptr;
        };
        leaderOfBody_.resize(colliders_.bodies().size());
        for (const Body& body : colliders_.bodies()) {
            if (!body.isSolid) {
                continue;
            }
            noteMovement(body, bodies_.movementOf(body));
            Mover* leader = body.isMoving ? moverOf(body.entity) : nullptr;
            Entity parent = colliders_.parentOf(body.entity);
            for (std::size_t depth = 0; leader == nullptr && parent && depth < kMaxParentDepth; ++depth) {
                leader = moverOf(std::exchange(parent, colliders_.parentOf(parent)));
            }
            if (leader != nullptr) {
                leader->leads = true;
                leaderOfBody_[static_cast<std::size_t>(&body - colliders_.bodies().data())] = leader;
            }
        }
        for (Mover& mover : movers_) {
            if (mover.leads) {
                leaders_.push_back(&mover);
            }
        }
        std::ranges::sort(leaders_, {}, [](const Mover* leader) { return leader->body->id; });
    }

    void noteMovement(const Body& solid, const Movement& movement) {
        for (const Vec2 corner : movement.isNone() ? std::span<const Vec2>() : solid.shape.corners()) {
            farthest_ = std::max(farthest_, glm::length(movement.travelTo(corner)));
        }
    }

    /// The leader that a solid is, or is a child of; null if there is none.
    [[nodiscard]] Mover* leaderOf(const Body& solid) const {
        return solid.entity ? leaderOfBody_[static_cast<std::size_t>(&solid - colliders_.bodies().data())] : nullptr;
    }

    /// How a solid moves, as far as that is settled.
    [[nodiscard]] Movement movementOf(const Body& solid) const {
        const Movement wanted = bodies_.movementOf(solid);
        const Mover* leader = leaderOf(solid);
        if (leader == nullptr) {
            return wanted;
        }
        if (!leader->travel) {
            return {wanted.from, wanted.from};
        }
        return {wanted.from, wanted.from + (wanted.travel() - leader->wanted.travel() + *leader->travel), wanted.turn};
    }

    /// Sets `near_` to the solids that can stop a body, and says whether any solid may move there. `push` is how
    /// far solids that it is inside may push it.
    bool findSolidsNear(const Mover& mover, Vec2 push) {
        const Body& body = *mover.body;
        double farthest = farthest_;
        for (const auto& [id, movement] : bodies_.statics().movements()) {
            farthest = std::max(farthest, glm::length(movement.travelFrom(mover.wanted.from)));
        }
        // A slide is no longer than the move, but may go any way. A solid may carry or push it further, and is indexed
        // where it wanted to be.
        const Box start = body.shape.moved(-body.travel).bounds();
        const Vec2 reach = push + glm::length(body.travel) + static_cast<float>(3 * farthest);
        bodies_.findNear({start.min - reach, start.max + reach}, near_);
        std::erase_if(near_, [&](const Body* other) {
            return !other->isSolid || !body.canMeet(*other) || colliders_.areRelated(body.entity, other->entity);
        });
        return farthest > 0;
    }

    /// A body's shape, counted from its entity's position.
    [[nodiscard]] Shape ownShapeOf(const Mover& mover) const {
        return relativeTo(mover.body->shape, colliders_.positionOf(mover.body->entity));
    }

    /// Sets `groundContacts_` to the solids in `near_` that a body touches from above at the start, and presses down
    /// on.
    void findGroundContacts(const Mover& mover) {
        groundContacts_.clear();
        if (glm::dot(mover.ownTravel, PreciseVec2(down_)) <= 0) {
            return;
        }
        const float slop = mover.body->slop();
        const Shape feet = ownShapeOf(mover).moved(down_ * (3 * slop));
        const Box bounds = feet.bounds();
        for (const Body* solid : near_) {
            const Movement movement = bodies_.movementOf(*solid);
            Shape start = solid->shape;
            for (Vec2& point : std::span(start.points).first(start.count)) {
                point = Vec2(PreciseVec2(point) - movement.travelTo(point) - mover.wanted.from);
            }
            const auto found = bounds.intersects(start.bounds()) ? overlap(feet, start, -slop) : std::nullopt;
            if (found && glm::dot(found->normal, down_) > kSteepestFloor &&
                glm::dot(mover.ownTravel, PreciseVec2(found->normal)) > 0) {
                groundContacts_.push_back({solid, mover.wanted.from + PreciseVec2(touchingPoint(feet, start))});
            }
        }
    }

    void findSupports(Mover& leader) {
        if (glm::dot(leader.ownTravel, PreciseVec2(down_)) <= 0 ||
            !findSolidsNear(leader, Vec2(3 * leader.body->slop()))) {
            return;
        }
        findGroundContacts(leader);
        for (const GroundContact& ground : groundContacts_) {
            leader.floor = bodies_.movementOf(*ground.solid).isNone() ? leader.floor : ground.solid;
            if (Mover* support = leaderOf(*ground.solid)) {
                leader.supports.push_back(support);
                support->riders.push_back(&leader);
            }
        }
    }

    /// The solid that a body rides, and how far that carries it. Of several it is the one that rises most, since that
    /// takes its weight, and then the one under its middle.
    [[nodiscard]] std::pair<const Body*, PreciseVec2> rideOf(const Mover& mover) {
        findGroundContacts(mover);
        const PreciseVec2 down(down_);
        const PreciseVec2 middle = PreciseVec2(mover.body->shape.bounds().center()) - mover.wanted.travel();
        const double level = mover.body->slop() / 256;
        std::pair<const Body*, PreciseVec2> ride{nullptr, PreciseVec2(0)};
        double nearest = 0;
        for (const GroundContact& ground : groundContacts_) {
            const PreciseVec2 carry = movementOf(*ground.solid).travelFrom(ground.point);
            const double higher = glm::dot(ride.second - carry, down);
            const double aside = std::abs(glm::dot(ground.point - middle, PreciseVec2(-down.y, down.x)));
            if (ride.first == nullptr || higher > level || (higher >= -level && aside < nearest)) {
                ride = {ground.solid, carry};
                nearest = aside;
            }
        }
        return ride;
    }

    /// Takes out of `near_` the solids that stand on a leader, or on those.
    void leaveOutRiders(const Mover& leader) {
        const auto isLifted = [&leader](const Mover* other) { return other == &leader || other->liftedBy == &leader; };
        const auto lifts = [&](const Body* solid) {
            Mover* rider = leaderOf(*solid);
            if (rider == nullptr || rider->travel || rider->isCrushed ||
                std::ranges::none_of(rider->supports, isLifted)) {
                return false;
            }
            rider->liftedBy = &leader;
            return true;
        };
        while (std::erase_if(near_, lifts) > 0) {
        }
    }

    /// Makes a rider stop what it stands on, and so on down its stack.
    void markCrushed(Mover& rider) {
        for (std::vector<Mover*> stack{&rider}; !stack.empty();) {
            Mover& next = *stack.back();
            stack.pop_back();
            if (!std::exchange(next.isCrushed, true)) {
                stack.insert(stack.end(), next.supports.begin(), next.supports.end());
                isPassDue_ = true;
            }
        }
    }

    void slideLeaders() {
        events_.hits.clear();
        events_.waypoints.clear();
        for (Mover* leader : leaders_) {
            leader->travel.reset();
            leader->liftedBy = nullptr;
        }
        std::map<std::pair<double, std::uint64_t>, Mover*> ready;
        const auto enqueue = [&](Mover* leader) {
            if (!leader->travel &&
                std::ranges::all_of(leader->supports, [](const Mover* each) { return each->travel.has_value(); })) {
                ready[{slideOrderOf(*leader), leader->body->id}] = leader;
            }
        };
        std::ranges::for_each(leaders_, enqueue);
        for (Mover* oldest : leaders_) {
            while (!oldest->travel) {
                // None is ready only if they stand on each other in a ring.
                Mover& leader = ready.empty() ? *oldest : *ready.extract(ready.begin()).mapped();
                slide(leader);
                farthest_ = std::max(farthest_, glm::length(leader.travel.value_or(PreciseVec2(0))));
                std::ranges::for_each(leader.riders, enqueue);
            }
        }
    }

    /// Of those that ride side by side, the one in front goes first, or it would be in the other's way.
    [[nodiscard]] double slideOrderOf(const Mover& leader) const {
        const PreciseVec2 across(perpendicular(down_));
        const double way = leader.floor != nullptr ? glm::dot(movementOf(*leader.floor).travel(), across) : 0;
        return -glm::sign(way) * glm::dot(leader.wanted.from, across);
    }

    [[nodiscard]] NearSolid nearSolidOf(const Body& solid, PreciseVec2 origin, bool isCarrier) const {
        const Movement movement = movementOf(solid);
        const PreciseVec2 correction =
            leaderOf(solid) != nullptr ? movement.to - bodies_.movementOf(solid).to : PreciseVec2(0);
        const Shape shape = relativeTo(solid.shape, origin - correction);
        const Box bounds = shape.bounds();
        // A circle that turns stays where it is.
        const Vec2 nearest = shape.count == 1 ? shape.points[0] : glm::clamp(Vec2(0), bounds.min, bounds.max);
        return {&solid, shape, bounds, movement.travelTo(origin + PreciseVec2(nearest)), isCarrier};
    }

    /// Gives where a body ends among the solids that are within reach of such a push. `slider_` has the rest.
    PreciseVec2 slideAmongNear(const Mover& mover, Vec2 push) {
        const Body& body = *mover.body;
        const bool maySolidsMove = findSolidsNear(mover, push);
        if (!mover.riders.empty()) {
            leaveOutRiders(mover);
        }
        const auto moves = [this](const Body* solid) { return !movementOf(*solid).isNone(); };
        const auto [carrier, carry] = maySolidsMove && std::ranges::any_of(near_, moves)
                                          ? rideOf(mover)
                                          : std::pair<const Body*, PreciseVec2>(nullptr, PreciseVec2(0));
        solids_.clear();
        for (const Body* solid : near_) {
            solids_.push_back(nearSolidOf(*solid, mover.wanted.from, solid == carrier));
        }
        // The carrier takes the place of a parent that moves, since that may well be moving both.
        const PreciseVec2 desired = carry != PreciseVec2(0) ? mover.ownTravel + carry : mover.wanted.travel();
        return solids_.empty() ? desired
                               : slider_.slide(ownShapeOf(mover), desired, solids_, body.slop(), body.rounding());
    }

    void slide(Mover& mover) {
        const Body& body = *mover.body;
        Vec2 push = body.shape.bounds().size() / 2.F;
        mover.travel = slideAmongNear(mover, push);
        if (solids_.empty()) {
            return;
        }
        // Out of a large solid it can be pushed further than that, and must not pass those that it did not look at.
        while (glm::any(glm::greaterThan(slider_.extent(), push + glm::length(body.travel) + body.slop()))) {
            push = glm::max(push, 2.F * slider_.extent());
            mover.travel = slideAmongNear(mover, push);
        }
        const PreciseVec2 origin = mover.wanted.from;
        for (const Stop& stop : slider_.stops()) {
            const Body& solid = *stop.solid->body;
            const auto [a, b] = body.id < solid.id ? std::pair(&body, &solid) : std::pair(&solid, &body);
            const Overlap flush{a == &body ? stop.impact.normal : -stop.impact.normal, 0};
            const Vec2 point(origin + PreciseVec2(stop.point));
            events_.hits.push_back(
                {{a->id, b->id}, a->entity, b->entity, flush, stop.impact.fraction, point, true, solid.piece});
            if (body.isFast && stop.isOnTheWay) {
                events_.waypoints[body.id].push_back(
                    {stop.impact.fraction, Vec2(origin + PreciseVec2(stop.offset + ownShapeOf(mover).points[0]))});
            }
            if (stop.hasYielded && std::ranges::find(mover.supports, leaderOf(solid)) != mover.supports.end()) {
                markCrushed(mover);
            }
        }
    }

    Bodies& bodies_;
    Colliders& colliders_;
    Vec2 down_;
    SlideEvents& events_;
    std::vector<Mover> movers_;
    /// Oldest first.
    std::vector<Mover*> leaders_;
    /// By index in `Colliders::bodies`.
    std::vector<Mover*> leaderOfBody_;
    /// The farthest that any point of a solid entity goes.
    double farthest_ = 0;
    bool isPassDue_ = true;

    Slider slider_;
    std::vector<const Body*> near_;
    std::vector<NearSolid> solids_;
    std::vector<GroundContact> groundContacts_;
};

} // namespace

void slideAlongSolids(Bodies& bodies, Vec2 down, SlideEvents& events) {
    events.hits.clear();
    events.waypoints.clear();
    const std::span<const Body> colliders = bodies.colliders().bodies();
    if (std::ranges::any_of(colliders, &Body::isMoving) &&
        (bodies.hasStatics() || std::ranges::any_of(colliders, &Body::isSolid))) {
        SlidingStep(bodies, down, events).run();
    }
}

} // namespace weft::detail
