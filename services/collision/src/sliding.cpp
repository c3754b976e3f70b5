// A body is stopped only by a solid that it would enter by more than its slop, and is then put just against it. So one
// that lies flush with a row of tiles does not meet the next tile's corner, and never catches on a seam.
#include "sliding.hpp"

#include <algorithm>

namespace weft::detail {
namespace {

/// Enough for any corner of two walls; a body that needs more is wedged, and stays.
constexpr int kMaxBlows = 6;

class Slider {
public:
    Slider(const Body& body, std::span<const Body* const> solids, std::vector<Blow>& blows, std::vector<Bend>& bends)
        : body_(body), solids_(solids), blows_(blows), bends_(bends), slop_(body.slop()), offset_(-body.travel) {}

    /// The way from where the body wanted to be to where it ends. Solids that move only change its wish, so in a pinch
    /// it is those at rest that hold.
    Vec2 slide() {
        pushOut();
        Vec2 left = giveWay(body_.travel);
        Vec2 lastNormal(0);
        float elapsed = 0;
        for (int count = 0; count < kMaxBlows; ++count) {
            const auto [solid, impact] = firstImpact(left, nullptr);
            if (solid == nullptr) {
                return offset_ + left;
            }
            // The impact is one slop deep. Going back along the normal leaves the move along the wall whole.
            offset_ += left * impact.fraction - impact.normal * slop_;
            elapsed += (1 - elapsed) * impact.fraction;
            left *= 1 - impact.fraction;
            left -= impact.normal * glm::dot(left, impact.normal);
            record(*solid, {elapsed, impact.normal}, touchingPoint(here(), solid->shape));
            bends_.push_back({elapsed, here().points[0]});
            if (glm::dot(left, lastNormal) > 0) {
                break;
            }
            lastNormal = impact.normal;
        }
        pushOut();
        return offset_;
    }

private:
    [[nodiscard]] Shape here() const { return body_.shape.moved(offset_); }

    void record(const Body& solid, const Impact& impact, Vec2 point) {
        blows_.push_back({body_.id, solid.id, body_.entity, solid.entity, point, impact});
    }

    [[nodiscard]] std::optional<Impact> impactOn(const Shape& shape, Vec2 move, const Shape& solid) const {
        if (!shape.bounds().joined(shape.moved(move).bounds()).intersects(solid.bounds())) {
            return std::nullopt;
        }
        if (const std::optional<Impact> impact = sweep(shape, move, solid, slop_)) {
            return impact;
        }
        // In a corner, one blow can leave it too deep in the other wall for a sweep to see that.
        const std::optional<Overlap> deep = overlap(shape, solid, -0.75F * slop_);
        return deep && glm::dot(move, deep->normal) > 1e-4F * glm::length(move) ? std::optional(Impact{0, deep->normal})
                                                                                : std::nullopt;
    }

    /// Among the solids at rest.
    [[nodiscard]] std::pair<const Body*, Impact> firstImpact(Vec2 move, const Body* ignored) const {
        const Shape shape = here();
        std::pair<const Body*, Impact> first;
        for (const Body* solid : solids_) {
            const auto impact =
                solid != ignored && solid->travel == Vec2(0) ? impactOn(shape, move, solid->shape) : std::nullopt;
            if (impact && (first.first == nullptr || impact->fraction < first.second.fraction)) {
                first = {solid, *impact};
            }
        }
        return first;
    }

    /// The move, changed so that the body stays on its own side of each solid that moves.
    Vec2 giveWay(Vec2 move) {
        const Shape shape = here();
        for (const Body* solid : solids_) {
            const Shape start = solid->shape.moved(-solid->travel);
            const Vec2 closing = move - solid->travel;
            if (const auto impact = solid->travel != Vec2(0) ? impactOn(shape, closing, start) : std::nullopt) {
                const float depth = impact->fraction > 0 ? slop_ : overlap(shape, start).value_or(Overlap()).depth;
                record(*solid, *impact,
                       touchingPoint(shape.moved(closing * impact->fraction), start) +
                           solid->travel * impact->fraction);
                move -= impact->normal * (glm::dot(closing, impact->normal) * (1 - impact->fraction) + depth);
            }
        }
        return move;
    }

    /// For a body that turned or was put into a solid. The deepest goes first, since a shallow overlap may be with a
    /// seam. A push stops at any other solid.
    void pushOut() {
        for (int count = 0; count < kMaxBlows; ++count) {
            const Shape shape = here();
            const Body* deepest = nullptr;
            Overlap worst{{}, slop_ / 2};
            for (const Body* solid : solids_) {
                const auto found = solid->travel == Vec2(0) ? overlap(shape, solid->shape) : std::nullopt;
                if (found && found->depth > worst.depth) {
                    worst = *found;
                    deepest = solid;
                }
            }
            if (deepest == nullptr) {
                return;
            }
            const Vec2 push = -worst.normal * worst.depth;
            const auto [other, impact] = firstImpact(push, deepest);
            offset_ += other != nullptr ? push * impact.fraction - impact.normal * slop_ : push;
            record(*deepest, {0, worst.normal}, touchingPoint(here(), deepest->shape));
        }
    }

    const Body& body_;
    std::span<const Body* const> solids_;
    std::vector<Blow>& blows_;
    std::vector<Bend>& bends_;
    float slop_;
    Vec2 offset_;
};

} // namespace

void slideAlongSolids(Bodies& bodies, std::vector<Blow>& blows) {
    blows.clear();
    if (!bodies.hasSolids) {
        return;
    }
    // Each waits at its start for its turn, so two solids that meet head-on cannot pass through each other.
    std::vector<std::pair<Body*, Body>> movers;
    float stray = 0;
    for (Body& body : bodies.all) {
        stray = body.isSolid ? std::max(stray, 2 * glm::length(body.travel)) : stray;
        if (body.isMoving) {
            movers.emplace_back(&body, body);
            body.shape = body.shape.moved(-std::exchange(body.travel, Vec2(0)));
        }
    }
    std::ranges::sort(movers, {}, [](const auto& mover) { return std::pair(!mover.second.isSolid, mover.second.id); });
    std::vector<const Body*> solids;
    std::vector<Bend> bends;
    for (const auto& [body, wanted] : movers) {
        // A slide is no longer than the move, but may go any way, and a push may add the body's own size.
        const Box start = body->shape.bounds();
        *body = wanted;
        const Vec2 reach = start.size() / 2.F + glm::length(body->travel) + stray;
        bodies.findNear({start.min - reach, start.max + reach}, solids);
        std::erase_if(solids, [&bodies, &mover = *body](const Body* other) {
            return !other->isSolid || !mover.canMeet(*other) || bodies.areRelated(mover.entity, other->entity);
        });
        const std::size_t blowsBefore = blows.size();
        bends.clear();
        const Vec2 correction = solids.empty() ? Vec2(0) : Slider(*body, solids, blows, bends).slide();
        if (blows.size() > blowsBefore) {
            bodies.shift(*body, correction);
        }
        if (body->isFast && !bends.empty()) {
            bodies.bends[body->id] = bends;
        }
    }
    if (!blows.empty()) {
        bodies.refresh();
    }
}

} // namespace weft::detail
