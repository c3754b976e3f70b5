#include "group_state.hpp"

#include <cmath>

namespace weft::detail {
namespace {

/// Shows space on the plane, without perspective, after turning it about the group's position.
class Projection {
public:
    Projection(Vec3 center, Vec2 degrees) : center_(center) {
        const Vec2 yaw = directionOf(Angle::degrees(degrees.x));
        const Vec2 pitch = directionOf(Angle::degrees(degrees.y));
        right_ = {yaw.x, 0, yaw.y};
        up_ = {yaw.y * pitch.y, pitch.x, -yaw.x * pitch.y};
    }

    [[nodiscard]] Vec2 turn(Vec3 direction) const { return {glm::dot(direction, right_), glm::dot(direction, up_)}; }
    [[nodiscard]] Vec2 apply(Vec3 point) const { return Vec2(center_) + turn(point - center_); }

private:
    Vec3 center_;
    Vec3 right_{0};
    Vec3 up_{0};
};

class CanvasDebugDraw final : public DebugDraw {
public:
    CanvasDebugDraw(Canvas& canvas, const Projection& projection, const Pen& pen)
        : canvas_(canvas), projection_(projection), pen_{.layer = pen.layer, .anchor = pen.anchor},
          viewUnit_(1 / glm::length(canvas.toView(pen.anchor).xAxis)) {}

    void line(Vec3 from, Vec3 to, const ColorA& color) override {
        pen_.tint = color;
        canvas_.line(projection_.apply(from), projection_.apply(to), 1.25F * viewUnit_, pen_);
    }
    void point(Vec3 at, const ColorA& color) override {
        pen_.tint = color;
        canvas_.circle(projection_.apply(at), 3 * viewUnit_, pen_);
    }

private:
    Canvas& canvas_;
    const Projection& projection_;
    Pen pen_;
    float viewUnit_;
};

void paintAgents(GroupState& group, Canvas& canvas, const Projection& projection, const Pen& groupPen) {
    const CrowdParts& crowd = group.crowd;
    const Agents& agents = group.agents;
    const std::string& urn = crowd.keys.image.get(group.entity).urn;
    const Picture& picture = crowd.sprites.picture(urn);
    const auto playing = picture.clips.find(crowd.keys.clip.get(group.entity));
    const Clip* clip = playing != picture.clips.end() ? &playing->second : nullptr;
    const double stagger = clip != nullptr && clip->mode != Clip::Mode::Once ? clip->duration() : 0;
    const double time = static_cast<double>(group.steps - group.clipStart) * crowd.context.stepSeconds();
    // Going back along the velocity finds the place between two steps with no copy of the last, and skips teleports.
    const float lag = group.hasMoved ? (1 - crowd.graphics.fraction()) * crowd.context.stepSeconds() : 0;
    const float scale = crowd.keys.imageScale.get(group.entity);
    const auto* tints = group.tints ? reinterpret_cast<const ColorA*>(group.tints->data()) : nullptr;

    Pen pen = groupPen;
    auto member = group.members.begin();
    // By id, so that overlapping agents do not flicker when the arrays are rearranged.
    for (const std::uint32_t index : agents.byId()) {
        const AgentId id = agents.ids()[index];
        if (member != group.members.end() && member->id == id) {
            ++member;
            continue;
        }
        if (tints != nullptr) {
            const ColorA& own = tints[index];
            pen.tint = {own.r * groupPen.tint.r, own.g * groupPen.tint.g, own.b * groupPen.tint.b,
                        own.a * groupPen.tint.a};
        }
        const Vec2 center = projection.apply(agents.positions()[index] - agents.velocities()[index] * lag);
        const Vec2 ahead =
            unitOr(projection.turn(agents.headings()[index]), Vec2(0, 1)) * (agents.radii()[index] * scale);
        const Vec2 right = -perpendicular(ahead);
        if (urn.empty()) {
            const Vec2 tail = center - ahead * 0.8F;
            canvas.polygon(std::array{center + ahead, tail - right * 0.6F, tail + right * 0.6F}, pen);
            continue;
        }
        const double turns = id * 0.6180339887498949;
        const Frame& frame =
            picture.frames[clip != nullptr ? clip->frameAt(time + stagger * (turns - std::floor(turns))) : 0];
        const float texel = 2 / std::max(frame.size.x, frame.size.y);
        const Vec2 corner =
            center - (right * frame.size.x * frame.pivot.x + ahead * frame.size.y * frame.pivot.y) * texel;
        canvas.sprite({&frame, {corner, right * texel, ahead * texel}}, pen);
    }
}

} // namespace

void paintGroup(GroupState& group, Canvas& canvas) {
    const CrowdParts& crowd = group.crowd;
    const std::optional<Pen> pen =
        crowd.world.isAlive(group.entity) ? crowd.graphics.penOf(group.entity) : std::nullopt;
    if (!pen) {
        return;
    }
    if (std::exchange(group.isPreDrawDue, false)) {
        group.callAll([](CrowdModule& module) { module.preDraw(); });
    }
    const Projection projection(crowd.world.placement(group.entity).position, crowd.keys.viewAngles.get(group.entity));
    paintAgents(group, canvas, projection, *pen);
    if (crowd.keys.showsDebug.get(group.entity)) {
        CanvasDebugDraw debug(canvas, projection, *pen);
        group.handle.drawDebug(debug);
    }
}

} // namespace weft::detail

namespace weft {

std::function<Vec2(Vec3)> AgentGroup::projection() const {
    const detail::CrowdParts& crowd = state().crowd;
    const detail::Projection projection(crowd.world.placement(entity()).position, crowd.keys.viewAngles.get(entity()));
    return [projection](Vec3 point) { return projection.apply(point); };
}

void AgentGroup::drawDebug(DebugDraw& debug, std::optional<AgentId> agent) const {
    state().desires->draw(debug);
    if (const auto index = agent ? state().agents.indexOf(*agent) : std::nullopt) {
        state().desires->drawAgent(debug, *index);
    }
    state().callAll([&debug](CrowdModule& module) { module.draw(debug); });
}

} // namespace weft
