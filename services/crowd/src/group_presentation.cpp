#include "group_presentation.hpp"

#include "crowd_group.hpp"

#include <cmath>

namespace weft::detail {
namespace {

/// Shows space on the plane, without perspective, after turning it about the group's position.
class Projection {
public:
    explicit Projection(const GroupInfo& group) : center_(group.crowd.world.placement(group.entity).position) {
        const Vec2 degrees = group.crowd.keys.viewAngles.get(group.entity);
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
    Projection projection_;
    Pen pen_;
    float viewUnit_;
};

} // namespace

void GroupPresentation::checkPicture(std::uint64_t steps) {
    const std::string& image = info_.crowd.keys.image.get(info_.entity).urn;
    const std::string& clip = info_.crowd.keys.clip.get(info_.entity);
    if (image != image_ || clip != clip_) {
        clipStart_ = std::exchange(clip_, clip) != clip ? steps : clipStart_;
        image_ = image;
        const Picture& picture = info_.crowd.sprites.picture(image, info_.origin("Image"));
        if (!clip.empty()) {
            static_cast<void>(picture.clip(clip, info_.origin("Clip"), info_.diagnostics()));
        }
    }
}

void GroupPresentation::paintAgents(const CrowdGroup& group, Canvas& canvas, const Pen& groupPen) {
    const CrowdServices& crowd = info_.crowd;
    const Agents& agents = group.agents();
    const Projection projection(info_);
    const std::string& urn = crowd.keys.image.get(info_.entity).urn;
    const Picture& picture = crowd.sprites.picture(urn);
    const auto playing = picture.clips.find(crowd.keys.clip.get(info_.entity));
    const Clip* clip = playing != picture.clips.end() ? &playing->second : nullptr;
    const double stagger = clip != nullptr && clip->mode != Clip::Mode::Once ? clip->duration() : 0;
    const double time = static_cast<double>(group.steps() - clipStart_) * crowd.context.stepSeconds();
    // Going back along the velocity finds the place between two steps with no copy of the last, and skips teleports.
    const float lag = isMoving_ ? (1 - crowd.graphics.fraction()) * crowd.context.stepSeconds() : 0;
    const float scale = crowd.keys.imageScale.get(info_.entity);
    const auto* tints = tints_ ? reinterpret_cast<const ColorA*>(tints_->data()) : nullptr;

    Pen pen = groupPen;
    const std::span<const AgentEntity> members = group.members().all();
    auto member = members.begin();
    // By id, so that overlapping agents do not flicker when the arrays are rearranged.
    for (const std::uint32_t index : agents.byId()) {
        const AgentId id = agents.ids()[index];
        if (member != members.end() && member->id == id) {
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

void GroupPresentation::paint(CrowdGroup& group, Canvas& canvas) {
    const CrowdServices& crowd = info_.crowd;
    const std::optional<Pen> pen =
        crowd.world.isAlive(info_.entity) ? crowd.graphics.penOf(info_.entity) : std::nullopt;
    if (!pen) {
        return;
    }
    if (std::exchange(isPreDrawDue_, false)) {
        group.callModules([](CrowdModule& module) { module.preDraw(); });
    }
    paintAgents(group, canvas, *pen);
    if (crowd.keys.showsDebug.get(info_.entity)) {
        CanvasDebugDraw debug(canvas, Projection(info_), *pen);
        AgentGroup(group).drawDebug(debug);
    }
}

} // namespace weft::detail

std::function<weft::Vec2(weft::Vec3)> weft::AgentGroup::projection() const {
    return [projection = detail::Projection(group().info())](Vec3 point) { return projection.apply(point); };
}
