#include "solid_outlines.hpp"

namespace weft::tiled {
namespace {

std::vector<Shape> piecesOrFault(const Outline& outline, const Location& where, Diagnostics& diagnostics) {
    try {
        return outline.pieces();
    } catch (const Error& error) {
        diagnostics.warning(where, "this outline is not solid: " + error.diagnostic().message);
        return {};
    }
}

} // namespace

Outline outlineFrom(const Assoc<Vec3>& points, bool isClosed) {
    Outline outline{.isClosed = isClosed};
    for (const auto& [key, point] : points) {
        outline.points.emplace_back(point);
    }
    return outline;
}

void checkSolidOutline(const EntityPlan& plan, Checker& checker) {
    piecesOrFault(outlineFrom(plan.get<Assoc<Vec3>>("Points"), plan.get<bool>("IsClosed")), plan.origin("Points"),
                  checker.diagnostics);
}

SolidOutlines::SolidOutlines(Context& context, World& world, Collision& collision)
    : context_(context), world_(world), collision_(collision) {
    const auto forget = [this](const auto& change) { isDue_ = added_.erase(change.entity) > 0 || isDue_; };
    subscriptions_.push_back(world.watch(points_, forget));
    subscriptions_.push_back(world.watch(isClosed_, forget));
    subscriptions_.push_back(context.bus().subscribe<EntityDestroyed>(forget));
    subscriptions_.push_back(context.bus().subscribe<EntitySpawned>(
        [this](const EntitySpawned& spawned) { isDue_ = isDue_ || outlines_.test(spawned.entity.index); }));
    subscriptions_.push_back(context.bus().subscribe<WorldReloaded>([this](const WorldReloaded& /*reload*/) {
        std::erase_if(added_, [this](const auto& entry) { return !outlines_.test(entry.first.index); });
        isDue_ = true;
    }));
}

void SolidOutlines::sync(Entity entity) {
    SolidSettings settings = properties_.of(entity);
    const auto [known, isNew] = added_.try_emplace(entity);
    if (!isNew && known->second.settings == settings) {
        return;
    }
    const std::vector<Shape> pieces =
        piecesOrFault(outlineFrom(points_.get(entity), isClosed_.get(entity)).mapped(settings.toWorld),
                      world_.origin(entity, "Points"), context_.diagnostics());
    known->second.registration = pieces.empty() ? Registration() : collision_.addStatic(pieces, settings.options);
    known->second.settings = std::move(settings);
}

void SolidOutlines::update() {
    isDue_ = false;
    world_.query().where(outlines_).each([this](Entity entity) { sync(entity); });
}

} // namespace weft::tiled
