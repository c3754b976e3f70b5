// A body is stopped on its way only by a solid that it would enter by more than its slop. So one that lies flush with a
// row of tiles does not meet the next tile's corner, and never catches on a seam.
//
// Each solid that it meets becomes a straight wall, and the body heads for the place nearest to its goal that all the
// walls allow. It is always the desired move that is turned along a wall, and never a move that another wall has
// turned: that would lead out of an obtuse corner again. A solid that moves is a wall where it ends the step.
#include "slider.hpp"

namespace weft::detail {
namespace {

/// A body that meets more solids than this in one step stays at the last.
constexpr int kMaxStops = 12;
/// Walls that push a body out from between them by so many times its depth in them count as parallel.
constexpr double kMaxLeverage = 256;

double farthestAlong(const Shape& shape, PreciseVec2 direction) {
    double farthest = std::numeric_limits<double>::lowest();
    for (const Vec2 corner : shape.corners()) {
        farthest = std::max(farthest, glm::dot(PreciseVec2(corner), direction));
    }
    return farthest + shape.radius;
}

bool isAtRest(const NearSolid& solid) {
    return solid.travel == PreciseVec2(0);
}

} // namespace

PreciseVec2 Slider::slide(const Shape& shape, PreciseVec2 desired, std::span<const NearSolid> solids, float slop,
                          float rounding) {
    shape_ = shape;
    solids_ = solids;
    slop_ = slop;
    tolerance_ = std::clamp(rounding / 4, slop / 256, slop / 4);
    at_ = PreciseVec2(0);
    extent_ = Vec2(0);
    left_ = 1;
    hasStarted_ = false;
    walls_.clear();
    stopOfWall_.clear();
    stops_.clear();
    // First out of what it has turned or been put into.
    advance(PreciseVec2(0));
    dropWallsLeftBehind();
    hasStarted_ = true;
    advance(desired);
    return at_;
}

void Slider::advance(PreciseVec2 desired) {
    PreciseVec2 aim = at_ + desired;
    for (int count = 0; count < kMaxStops; ++count) {
        const PreciseVec2 goal = nearestAllowed(aim);
        if (const auto [solid, impact] = firstImpact(goal - at_); solid != nullptr) {
            goTo(at_ + (goal - at_) * double{impact.fraction});
            left_ *= hasStarted_ ? 1 - double{impact.fraction} : 1;
            const std::size_t wallsBefore = walls_.size();
            dropWallsLeftBehind();
            // What those walls took from the desired move is lost.
            aim = walls_.size() < wallsBefore && hasStarted_ && left_ > 0 ? at_ + desired * left_ : aim;
            addWall(*solid, impact.normal, hasStarted_);
            // The impact is one slop deep. Going back along the normal leaves the move along the wall whole.
            const HalfPlane& wall = walls_.back();
            at_ -= wall.normal * std::clamp(wall.excessOf(at_ + solid->travel * left_), 0.0, double{slop_});
            continue;
        }
        goTo(goal);
        left_ = hasStarted_ ? 0 : 1;
        // The deepest goes first, since a shallower overlap may be with a seam.
        const auto [solid, normal] = deepestOverlap();
        if (solid == nullptr) {
            return;
        }
        addWall(*solid, normal, false);
    }
}

void Slider::goTo(PreciseVec2 place) {
    at_ = place;
    extent_ = glm::max(extent_, glm::abs(Vec2(place)));
}

/// Whether a solid can stop the body now. A solid is convex, so a body that keeps to its wall cannot meet it again.
bool Slider::counts(const NearSolid& solid) const {
    return (hasStarted_ || isAtRest(solid)) &&
           std::ranges::none_of(stopOfWall_, [&](std::size_t stop) { return stops_[stop].solid == &solid; });
}

/// A gap or an overlap that is taken for none, so that the position of a body at rest never changes.
double Slider::toleranceOf(const NearSolid& solid) const {
    const Vec2 extent = glm::max(-solid.bounds.min, solid.bounds.max);
    return std::clamp(2e-7 * std::max(extent.x, extent.y), tolerance_, slop_ / 4.0);
}

/// The body, as far from the solid's last place as it is from the solid now.
Shape Slider::placedAgainst(const NearSolid& solid) const {
    return shape_.moved(Vec2(at_ + solid.travel * left_));
}

std::pair<const NearSolid*, Impact> Slider::firstImpact(PreciseVec2 move) const {
    std::pair<const NearSolid*, Impact> first;
    const Box bounds = shape_.bounds();
    for (const NearSolid& solid : solids_) {
        const Vec2 start(at_ + solid.travel * left_);
        const Vec2 closing(move - solid.travel * left_);
        const Box swept{bounds.min + start + glm::min(closing, 0.F), bounds.max + start + glm::max(closing, 0.F)};
        if (closing == Vec2(0) || !swept.intersects(solid.bounds) || !counts(solid)) {
            continue;
        }
        const Shape shape = shape_.moved(start);
        std::optional<Impact> impact = sweep(shape, closing, solid.shape, slop_);
        // In a corner, one stop can leave it too deep in the other wall for a sweep to see that.
        if (const auto deep = impact ? std::nullopt : overlap(shape, solid.shape, -0.75F * slop_);
            deep && glm::dot(closing, deep->normal) > 1e-4F * glm::length(closing)) {
            impact = Impact{0, deep->normal};
        }
        if (impact && (first.first == nullptr || impact->fraction < first.second.fraction)) {
            first = {&solid, *impact};
        }
    }
    return first;
}

std::pair<const NearSolid*, Vec2> Slider::deepestOverlap() const {
    const Shape shape = shape_.moved(Vec2(at_));
    const Box bounds = shape.bounds();
    const NearSolid* deepest = nullptr;
    Overlap worst;
    for (const NearSolid& solid : solids_) {
        const auto found = bounds.intersects(solid.bounds) && counts(solid)
                               ? overlap(shape, solid.shape, -static_cast<float>(toleranceOf(solid)))
                               : std::nullopt;
        if (found && found->depth > worst.depth) {
            worst = *found;
            deepest = &solid;
        }
    }
    return {deepest, worst.normal};
}

PreciseVec2 Slider::nearestAllowed(PreciseVec2 aim) {
    if (walls_.empty()) {
        return aim;
    }
    const double desiredLength = glm::distance(aim, at_);
    do {
        double depth = 0;
        for (const HalfPlane& wall : walls_) {
            depth = std::max(depth, wall.excessOf(at_));
        }
        const std::optional<PreciseVec2> goal =
            nearestWithin(walls_, aim, std::min(1e-5 * desiredLength, tolerance_ / 2));
        const double distance = goal ? glm::distance(*goal, at_) : 0;
        if (goal && distance <= desiredLength + tolerance_ + kMaxLeverage * depth) {
            // A narrow wedge pushes it out over several steps, and not in one leap.
            const Vec2 size = shape_.bounds().size();
            const double most = desiredLength + depth + slop_ + std::max(size.x, size.y) / 2;
            return distance <= most ? *goal : at_ + (*goal - at_) * (most / distance);
        }
    } while (resolveCrush());
    return at_;
}

/// Makes one wall give way, and says whether any could. Solids that move pass into the body, its carrier last. After
/// that it may stay as deep in those at rest as it is.
bool Slider::resolveCrush() {
    for (const bool isCarrier : {false, true}) {
        for (std::size_t wall = walls_.size(); wall-- > 0;) {
            Stop& stop = stops_[stopOfWall_[wall]];
            if (!stop.hasYielded && !isAtRest(*stop.solid) && stop.solid->isCarrier == isCarrier) {
                stop.hasYielded = true;
                walls_[wall].limit = std::numeric_limits<float>::max();
                return true;
            }
        }
    }
    const auto entered = std::ranges::find_if(walls_, [this](const HalfPlane& wall) { return wall.excessOf(at_) > 0; });
    if (entered != walls_.end()) {
        entered->limit = glm::dot(entered->normal, at_);
    }
    return entered != walls_.end();
}

void Slider::addWall(const NearSolid& solid, Vec2 normal, bool isOnTheWay) {
    const PreciseVec2 unit = glm::normalize(PreciseVec2(normal));
    const double flush = -farthestAlong(solid.shape, -unit) - farthestAlong(shape_, unit);
    const double asAtTheStart = glm::dot(unit, solid.travel);
    walls_.push_back({unit, std::abs(flush - asAtTheStart) <= toleranceOf(solid) ? asAtTheStart : flush});
    stopOfWall_.push_back(stops_.size());

    const PreciseVec2 toCome = solid.travel * left_;
    const PreciseVec2 touching = at_ - unit * walls_.back().excessOf(at_ + toCome);
    stops_.push_back({.solid = &solid,
                      .impact = {static_cast<float>(1 - left_), normal},
                      .point = touchingPoint(shape_.moved(Vec2(touching + toCome)), solid.shape) - Vec2(toCome),
                      .offset = Vec2(touching),
                      .isOnTheWay = isOnTheWay});
}

void Slider::dropWallsLeftBehind() {
    for (std::size_t wall = walls_.size(); wall-- > 0;) {
        const NearSolid& solid = *stops_[stopOfWall_[wall]].solid;
        if (!overlap(placedAgainst(solid), solid.shape, 2 * slop_)) {
            walls_.erase(walls_.begin() + static_cast<std::ptrdiff_t>(wall));
            stopOfWall_.erase(stopOfWall_.begin() + static_cast<std::ptrdiff_t>(wall));
        }
    }
}

} // namespace weft::detail
