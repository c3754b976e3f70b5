#include "overlays.hpp"

#include "widgets.hpp"

#include <weft/host/loop_control.hpp>

#include <algorithm>

namespace weft::inspector {
namespace {

/// More arrows than this for a group would hide one another, and more bodies would stall the frame.
constexpr std::size_t kSampledAgents = 200;
constexpr std::size_t kMaxBodies = 10'000;
/// A velocity's arrow is as long as the distance that it covers in this time.
constexpr float kArrowSeconds = 0.25F;
constexpr ImU32 kMaskColor = IM_COL32(255, 64, 200, 150);
constexpr ImU32 kCoolColor = IM_COL32(96, 220, 255, 255);
constexpr ImU32 kHotColor = IM_COL32(255, 96, 72, 255);

void drawArrow(ImDrawList& list, Vec2 from, Vec2 to, ImU32 color) {
    const float length = glm::distance(from, to);
    if (length < 1 || !std::isfinite(length)) {
        return;
    }
    const Vec2 head = (to - from) / length * std::min(6.F, length);
    const Vec2 side = perpendicular(head) / 2.F;
    list.AddLine(toIm(from), toIm(to - head), color, 1.5F);
    list.AddTriangleFilled(toIm(to), toIm(to - head + side), toIm(to - head - side), color);
}

void drawShape(ImDrawList& list, const Shape& shape, const Affine& map, ImU32 color, bool isFilled) {
    if (shape.count == 1) {
        const ImVec2 center = toIm(map.apply(shape.points[0]));
        const float radius = std::clamp(shape.radius * glm::length(map.xAxis), 1.F, 1e5F);
        list.AddCircleFilled(center, radius, isFilled ? faded(color, 0.2F) : 0);
        list.AddCircle(center, radius, kOutlineColor, 0, 4);
        list.AddCircle(center, radius, color, 0, 2);
        return;
    }
    std::array<ImVec2, Shape::kMaxCorners> corners;
    std::ranges::transform(shape.corners(), corners.begin(), [&map](Vec2 corner) { return toIm(map.apply(corner)); });
    if (isFilled) {
        list.AddConvexPolyFilled(corners.data(), static_cast<int>(shape.count), faded(color, 0.2F));
    }
    list.AddPolyline(corners.data(), static_cast<int>(shape.count), kOutlineColor, ImDrawFlags_Closed, 4);
    list.AddPolyline(corners.data(), static_cast<int>(shape.count), color, ImDrawFlags_Closed, 2);
}

Bitmap bitmapOfMask(const PixelMask& mask) {
    Bitmap bitmap = Bitmap::filled(mask.size().x, mask.size().y, {255, 255, 255, 0});
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            bitmap.at(x, y).a = mask.test(x, y) ? 255 : 0;
        }
    }
    return bitmap;
}

/// Calls `draw` for each body in view, up to kMaxBodies, and labels the view with the number of the rest.
void forBodiesInView(ImDrawList& list, const Collision& collision, const Scene& scene, bool onlyPixels,
                     const std::function<void(const BodyView&)>& draw) {
    const Box view = scene.toPixels().inverse().boundsOf(scene.bounds());
    std::size_t count = 0;
    collision.forEachBody([&](const BodyView& body) {
        if ((!onlyPixels || body.pixels.mask != nullptr) && body.shape.bounds().intersects(view) &&
            ++count <= kMaxBodies) {
            draw(body);
        }
    });
    if (count > kMaxBodies) {
        drawBadge(list, {scene.bounds().min.x + em(0.5F), scene.bounds().max.y - em(1.7F)},
                  counted(count - kMaxBodies, "more body is not shown", "more bodies are not shown"), kAccentColor);
    }
}

class ListDebugDraw final : public DebugDraw {
public:
    ListDebugDraw(ImDrawList& list, std::function<Vec2(Vec3)> toPixels) : list_(list), toPixels_(std::move(toPixels)) {}

    void line(Vec3 from, Vec3 to, const ColorA& color) override {
        list_.AddLine(toIm(toPixels_(from)), toIm(toPixels_(to)), ImColor(color.r, color.g, color.b, color.a), 1.25F);
    }
    void point(Vec3 at, const ColorA& color) override {
        list_.AddCircleFilled(toIm(toPixels_(at)), 3, ImColor(color.r, color.g, color.b, color.a));
    }

private:
    ImDrawList& list_;
    std::function<Vec2(Vec3)> toPixels_;
};

} // namespace

void Overlays::drawToggles() {
    const float width = (ImGui::GetContentRegionAvail().x - 3 * ImGui::GetStyle().ItemSpacing.x) / 4;
    const auto show = [width](const char* name, bool& isOn, std::string_view tip) {
        isOn = toggleButton(name, isOn, width) != isOn;
        tooltip(tip);
    };
    show("Colliders", showsColliders_, "Solid bodies in orange, others in blue, and contacts in red");
    ImGui::SameLine();
    show("Masks", showsMasks_, "The texels by which pixel colliders touch");
    ImGui::SameLine();
    show("Sensors", showsSensors_, "What desires aim at, and what a few agents and the picked one can see");
    ImGui::SameLine();
    show("Forces", showsForces_, "Velocities in blue, and the net force on a sample of agents in red");
    if (!showsForces_) {
        sampling_.reset();
    } else if (!sampling_) {
        // Sample from a timer of the loop, between steps. Inside a step, `Crowd::groups` can start a new group early,
        // which would change the run.
        before_ = after_ = sampleMotions();
        sampling_ = game_.context.loop().addTimer([this](const TimedWork& work) {
            if (work.kind == TimedWork::Kind::Step) {
                before_ = std::exchange(after_, sampleMotions());
            }
        });
    }
}

Overlays::MotionSamples Overlays::sampleMotions() const {
    MotionSamples motions;
    for (const AgentGroup* group : game_.crowd.groups()) {
        const Agents& agents = group->agents();
        std::vector<Sample>& samples = motions.groups[group->entity()];
        const auto add = [&](std::size_t index) {
            samples.push_back({agents.ids()[index], agents.velocities()[index]});
        };
        const std::size_t count = std::min(agents.size(), kSampledAgents);
        for (std::size_t each = 0; each < count; ++each) {
            add(agents.byId()[each * agents.size() / count]);
        }
        const auto picked = game_.groupOf(game_.picked) == group ? game_.agentOf(game_.picked) : std::nullopt;
        if (const auto index = picked ? agents.indexOf(*picked) : std::nullopt) {
            add(*index);
        }
    }
    World& world = game_.world;
    world.query().where(world.ofModel("Mover")).each([&](Entity mover) {
        if (motions.moverPositions.size() < kMaxBodies) {
            motions.moverPositions[mover] = Vec2(world.placement(mover).position);
        }
    });
    return motions;
}

void Overlays::drawColliders(ImDrawList& list) const {
    const Affine map = scene_.toPixels();
    forBodiesInView(list, game_.collision, scene_, false, [&](const BodyView& body) {
        drawShape(list, body.shape, map, body.isSolid ? kAccentColor : kCoolColor, body.pixels.mask == nullptr);
    });
    std::size_t count = 0;
    game_.collision.forEachContact([&](const Contact& contact) {
        const Vec2 point = map.apply(contact.point);
        if (scene_.bounds().contains(point) && ++count <= kMaxBodies) {
            list.AddCircleFilled(toIm(point), 3.5F, kHotColor);
            drawArrow(list, point, point + unitOr(map.turn(contact.normal), Vec2(0)) * 18.F, kHotColor);
        }
    });
}

void Overlays::drawMasks(ImDrawList& list, GlPainter& painter) const {
    forBodiesInView(list, game_.collision, scene_, true, [&](const BodyView& body) {
        const PixelMask& mask = *body.pixels.mask;
        const Scene::Quad quad =
            cornersOf({Vec2(0), Vec2(mask.size())}, scene_.toPixels().apply(body.pixels.texelsToWorld));
        const std::uint64_t key = mask.digest() + 8193U * static_cast<std::uint64_t>(mask.size().x) +
                                  static_cast<std::uint64_t>(mask.size().y);
        list.AddImageQuad(painter.textureOf(key, [&mask] { return bitmapOfMask(mask); }), toIm(quad[0]), toIm(quad[1]),
                          toIm(quad[2]), toIm(quad[3]), {0, 0}, {1, 0}, {1, 1}, {0, 1}, kMaskColor);
    });
}

void Overlays::drawSensors(ImDrawList& list) const {
    const AgentGroup* picked = game_.groupOf(game_.picked);
    for (const AgentGroup* group : game_.crowd.groups()) {
        ListDebugDraw debug(list, scene_.toPixels(*group));
        group->drawDebug(debug, group == picked ? game_.agentOf(game_.picked) : std::nullopt);
    }
}

void Overlays::drawForces(ImDrawList& list, const AgentGroup& group, const std::vector<Sample>& samples) const {
    const Agents& agents = group.agents();
    const auto toScreen = scene_.toPixels(group);
    for (const Sample& sample : samples) {
        if (const std::optional<std::size_t> index = agents.indexOf(sample.agent)) {
            const Vec3 at = scene_.drawnPosition(group, *index);
            const Vec3 velocity = agents.velocities()[*index];
            const Vec3 force = (velocity - sample.velocity) * (agents.masses()[*index] / game_.context.stepSeconds());
            drawArrow(list, toScreen(at), toScreen(at + velocity * kArrowSeconds), kCoolColor);
            // A wall that stops an agent dead must not throw an arrow across the view.
            const Vec2 pull = toScreen(at + force * (kArrowSeconds * kArrowSeconds)) - toScreen(at);
            drawArrow(list, toScreen(at), toScreen(at) + limited(pull, em(5)), kHotColor);
        }
    }
}

void Overlays::drawMovers(ImDrawList& list) const {
    for (const auto& [mover, before] : before_.moverPositions) {
        const std::optional<Pen> pen = game_.world.isA(mover, "Mover") ? game_.graphics.penOf(mover) : std::nullopt;
        if (pen) {
            const Affine map = scene_.toPixels(pen->anchor);
            const Vec2 at = map.apply(Vec2(game_.graphics.drawnPlacement(mover).position));
            const Vec2 velocity = (Vec2(game_.world.placement(mover).position) - before) / game_.context.stepSeconds();
            drawArrow(list, at, at + map.turn(velocity * kArrowSeconds), kCoolColor);
        }
    }
}

void Overlays::draw(ImDrawList& list, GlPainter& painter) const {
    if (showsMasks_) {
        drawMasks(list, painter);
    }
    if (showsColliders_) {
        drawColliders(list);
    }
    if (showsSensors_) {
        drawSensors(list);
    }
    if (!showsForces_) {
        return;
    }
    for (const AgentGroup* group : game_.crowd.groups()) {
        if (const auto samples = before_.groups.find(group->entity()); samples != before_.groups.end()) {
            drawForces(list, *group, samples->second);
        }
    }
    drawMovers(list);
}

} // namespace weft::inspector
