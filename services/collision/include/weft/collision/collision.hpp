// Collider entities and static shapes. In the Collide phase, bodies that moved are stopped by solid ones and slide
// along them or ride them, and then contacts are found and posted. There are no forces: what a contact does is the
// game's business.
#pragma once

#include <weft/collision/messages.hpp>
#include <weft/collision/pixel_mask.hpp>
#include <weft/collision/terrain.hpp>
#include <weft/graphics/sprites.hpp>

namespace weft {

/// A static shape's counterparts of a Collider's properties.
struct StaticOptions {
    std::string name = "Static";
    std::string group;
    std::string collidesWith;
    bool isSolid = true;
    /// The Placeable entity whose outline it is, if any. The statics of one owner are one body. Add them again whenever
    /// the owner moves: they then keep their contacts, and count as a solid that moves.
    Entity owner;
};

/// Narrows a query.
struct BodyFilter {
    /// Comma-separated groups; empty is all.
    std::string groups;
    /// An entity to leave out, such as the one that asks.
    Entity except;
    bool onlySolids = false;
};

/// The first body on a ray.
struct RayHit {
    BodyName body;
    Vec2 point{0};
    /// Out of the body.
    Vec2 normal{0};
    /// The share of the ray that comes before it.
    float fraction = 0;
};

/// A collider, or one convex piece of a static polygon, as tools see it.
struct BodyView {
    /// Null for a static.
    Entity entity;
    /// For pixels, the box around the opaque ones.
    const Shape& shape;
    /// Its `mask` is null unless the shape is pixels.
    const PlacedMask& pixels;
    bool isSolid = false;
};

/// What a terrain is for.
enum class TerrainUse {
    /// It has the solids with `BlocksPaths`, and the ground.
    Paths,
    /// It has every solid.
    Moving,
};

/// The game's collisions. Queries see the bodies where the last Collide phase left them, and list the oldest first.
class Collision final : public Service {
public:
    static constexpr std::string_view kName = "Collision";

    Collision(Context& context, World& world, Sprites& sprites);
    ~Collision() override;

    /// Adds any simple polygon, in the world, for as long as the result lives. Throws if it crosses itself.
    Registration addStatic(std::span<const Vec2> corners, const StaticOptions& options = {});
    /// The same, for one body of convex pieces. Throws if one is not finite.
    Registration addStatic(std::span<const Shape> pieces, const StaticOptions& options = {});

    /// Adds a patch of ground, which has no contacts and only changes what paths cost. Throws as `addStatic` does, and
    /// for a cost that is out of range.
    Registration addGround(std::span<const Vec2> corners, const GroundOptions& options = {});
    /// The same, for one patch of convex pieces.
    Registration addGround(std::span<const Shape> pieces, const GroundOptions& options = {});
    /// Keeps paths inside a box, such as a map's, or inside the box around several. Throws if it has no area.
    Registration addPathBounds(const Box& bounds);
    /// Gives the ground and the bodies of some groups other costs than their own. Throws if one is out of range.
    void setGroupCosts(const std::map<std::string, float>& costs);
    /// What a walker can meet now. The colliders of agents are no part of it.
    [[nodiscard]] Terrain terrainFor(const Walker& walker, TerrainUse use);
    /// The circle about an entity's position that holds its collider, and its groups; a point if it has none.
    [[nodiscard]] Walker walkerOf(Entity entity);

    /// Calls `handler` for each begin and end of one entity's contacts.
    Subscription onTouch(Entity entity, std::function<void(const Touch&)> handler);
    /// The contacts that an entity has now, with it as `a`. With a static it has one for each surface that it presses.
    [[nodiscard]] std::vector<Contact> contactsOf(Entity entity) const;
    /// Whether two entities are in contact.
    [[nodiscard]] bool areTouching(Entity a, Entity b) const;

    /// The bodies that hold a point.
    [[nodiscard]] std::vector<BodyName> at(Vec2 point, const BodyFilter& filter = {});
    /// The bodies that overlap a shape.
    [[nodiscard]] std::vector<BodyName> within(const Shape& area, const BodyFilter& filter = {});
    /// The first body that a ray enters. It passes out of one in which it starts.
    [[nodiscard]] std::optional<RayHit> raycast(Vec2 from, Vec2 to, const BodyFilter& filter = {});
    /// The convex pieces of the solid bodies near a box. A solid of pixels counts as the box around them.
    [[nodiscard]] std::vector<Shape> solidsNear(const Box& area);
    /// Shows the same pieces, each with its entity or null, and allocates nothing. `visit` must make no query.
    void forEachSolidNear(const Box& area, const std::function<void(Entity, const Shape&)>& visit);
    /// The same, for the solids that stop a walker of these groups. Its radius is not used.
    void forEachSolidNear(const Box& area, const Walker& walker,
                          const std::function<void(Entity, const Shape&)>& visit);
    /// Makes queries see the bodies where they are now. That happens by itself after a spawn or a change of statics.
    void refresh();

    /// For tools: shows each body as it was last read. Unlike a query it reads none again, so it cannot change a run.
    void forEachBody(const std::function<void(const BodyView&)>& visit) const;
    /// For tools: shows each contact that there is now.
    void forEachContact(const std::function<void(const Contact&)>& visit) const;

    /// A Sprite's mask, where it is drawn now, whether or not it is a Collider.
    [[nodiscard]] PlacedMask maskOf(Entity sprite);

    void visitState(StateVisitor& visitor) const override;

private:
    /// Keeps the private headers out of a header that crowds, maps and most games include.
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin.
void registerCollision(Registry& registry);

} // namespace weft
