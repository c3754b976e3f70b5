// Turns the world into a DrawList: its Sprite and Text entities, oldest first within a layer, and then what painters
// add. It reads the simulation and never writes it, and it needs no display.
#pragma once

#include <weft/graphics/cameras.hpp>
#include <weft/graphics/canvas.hpp>

namespace weft {

/// Draws the game. All of its data is presentation: none is saved or hashed.
class Graphics final : public Service {
public:
    static constexpr std::string_view kName = "Graphics";

    Graphics(Context& context, World& world, Assets& assets, Sprites& sprites, Cameras& cameras);

    /// Calls `paint` in each frame for as long as the result lives, for what is not an entity.
    Registration addPainter(std::function<void(Canvas&)> paint);

    /// Makes the frame that lies `fraction` of the way between the last two steps. It is valid until the next call.
    [[nodiscard]] const DrawList& draw(float fraction = 1, float pixelsPerUnit = 1);
    /// Rasterizes the present view, at the largest size that fits `[Window] Size`.
    [[nodiscard]] Bitmap screenshot();

    /// In a painter, the `fraction` of the frame that is being made.
    [[nodiscard]] float fraction() const { return fraction_; }
    /// In a painter, where an entity is drawn: between its last two steps, unless it is new or was teleported.
    [[nodiscard]] Placement drawnPlacement(Entity entity) const;
    /// The pen that a Renderable's properties, and its parents', give; nothing if it is hidden.
    [[nodiscard]] std::optional<Pen> penOf(Entity entity) const;
    /// The font for a URN; the built-in one if that is empty or does not load.
    [[nodiscard]] Font font(const std::string& urn = {}, const Location& where = {});
    /// A Text entity's lines, laid out in its own space.
    [[nodiscard]] TextLayout layoutOf(Entity text);

    /// `[Game] ViewSize`.
    [[nodiscard]] Vec2 viewSize() const { return cameras_.viewSize(); }
    /// The world's point under a point of the view, such as the pointer.
    [[nodiscard]] Vec2 toWorld(Vec2 viewPoint) const { return cameras_.toWorld(viewPoint); }

private:
    /// Where an entity was at the start of the last step, to interpolate from.
    struct PreviousPlacement {
        Entity entity;
        Placement placement;
        std::uint32_t teleportCount = 0;
    };
    struct Painter {
        /// The service or behaviour that added it, for messages.
        std::string owner;
        std::function<void(Canvas&)> paint;
    };

    void savePreviousPlacements();
    [[nodiscard]] Placement interpolate(const PreviousPlacement& previous, Entity entity, const Placement& now) const;
    [[nodiscard]] Placement interpolate(Entity entity, const Placement& now) const;
    void addDrawable(Entity entity);
    void rebuildDrawables();
    bool drawPlainSprite(Entity entity);
    [[nodiscard]] TextStyle textStyleOf(Entity entity) const;

    Context& context_;
    World& world_;
    Assets& assets_;
    Sprites& sprites_;
    Cameras& cameras_;
    const EntityMask& texts_ = world_.ofModel("Text");
    Query<> placeables_ = world_.query().where(world_.ofModel("Placeable"));
    Property<Vec3> position_ = world_.property<Vec3>("Position");
    Property<Vec3> rotation_ = world_.property<Vec3>("Rotation");
    Property<float> scale_ = world_.property<float>("Scale");
    Property<Entity> parent_ = world_.property<Entity>("Parent");
    Property<bool> isVisible_ = world_.property<bool>("IsVisible");
    Property<std::int32_t> layer_ = world_.property<std::int32_t>("Layer");
    Property<std::string> blend_ = world_.property<std::string>("Blend");
    Property<std::string> anchor_ = world_.property<std::string>("Anchor");
    Property<std::string> filter_ = world_.property<std::string>("Filter");
    Property<ColorA> tint_ = world_.property<ColorA>("Tint");
    Property<std::string> text_ = world_.property<std::string>("Text");
    Property<AssetId> font_ = world_.property<AssetId>("Font");
    Property<float> fontSize_ = world_.property<float>("FontSize");
    Property<std::string> align_ = world_.property<std::string>("Align");
    Property<float> wrapWidth_ = world_.property<float>("WrapWidth");

    /// The Sprite and Text entities, oldest first. Destroyed ones are removed in batches.
    std::vector<Entity> drawables_;
    std::uint64_t lastBirthOrder_ = 0;
    std::size_t destroyedCount_ = 0;
    /// By entity slot.
    std::vector<PreviousPlacement> previous_;
    PreviousPlacement previousView_;
    /// Shared, so that a painter's registration may outlive the service.
    std::shared_ptr<std::map<std::uint64_t, Painter>> painters_ = std::make_shared<std::map<std::uint64_t, Painter>>();
    std::uint64_t nextPainter_ = 0;
    float fraction_ = 1;
    bool isPixelArt_ = context_.config().get<bool>("Graphics.PixelArt");
    Canvas canvas_;
    std::vector<Subscription> subscriptions_;
};

/// The entry of the built-in plugin, which has Sprites, Cameras and Graphics.
void registerGraphics(Registry& registry);

} // namespace weft
