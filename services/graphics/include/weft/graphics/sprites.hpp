// What each Sprite entity looks like now. Clips play here, as part of the simulation, since collision follows them.
#pragma once

#include <weft/graphics/picture.hpp>
#include <weft/world/world.hpp>

namespace weft {

/// A clip reached its end or, if it repeats, the end of a round. It is posted on the entity's channel.
struct ClipEnded {
    static constexpr std::string_view kName = "weft.ClipEnded";
    Entity entity;
    std::string clip;
};

/// The game's pictures, and the frames that entities show. Its only state is the properties `Frame` and `ClipTime`;
/// the pictures are a cache of the assets.
class Sprites final : public Service {
public:
    static constexpr std::string_view kName = "Sprites";

    Sprites(Context& context, World& world, Assets& assets);

    /// The picture for a URN, loaded on first use. Keep it no longer than the present step or frame.
    [[nodiscard]] const Picture& picture(const std::string& urn, const Location& where = {});
    /// The picture of an entity that has an `Image`.
    [[nodiscard]] const Picture& pictureOf(Entity entity);
    /// Whether the entity is a living Sprite.
    [[nodiscard]] bool isSprite(Entity entity) const { return frame_.has(entity) && sprites_.test(entity.index); }
    /// The frame that a Sprite shows.
    [[nodiscard]] const Frame& frameOf(Entity sprite) {
        const Picture* last =
            isSprite(sprite) && sprite.index < pictureCache_.size() ? pictureCache_[sprite.index] : nullptr;
        const bool isCached = last != nullptr && last->urn == image_[sprite].urn &&
                              frame_[sprite] < last->frames.size() && last->missingParts.empty();
        return isCached ? last->frames[frame_[sprite]] : lookUpFrame(sprite);
    }
    /// How that frame lies on the entity.
    [[nodiscard]] SpriteShape shapeOf(Entity sprite) const {
        return isSprite(sprite)
                   ? SpriteShape{size_[sprite], origin_[sprite], flipX_[sprite], flipY_[sprite]}
                   : SpriteShape{size_.get(sprite), origin_.get(sprite), flipX_.get(sprite), flipY_.get(sprite)};
    }
    /// A Sprite's frame where the entity is, which converts between its texels and the world.
    [[nodiscard]] PlacedFrame placed(Entity sprite) {
        return PlacedFrame::of(frameOf(sprite), shapeOf(sprite), world_.placement(sprite));
    }
    /// Where a slice of a Sprite's frame is; nothing if this frame lacks it. Reports a name that no frame has.
    [[nodiscard]] std::optional<PlacedSlice> slice(Entity sprite, const std::string& name);
    /// Where each slice of a Sprite's frame is.
    [[nodiscard]] std::vector<PlacedSlice> slices(Entity sprite);

    /// Starts a clip from its first frame, even if it is playing. Setting `Clip` does so only if that changes it.
    void play(Entity sprite, const std::string& clip);

    /// Drops the pictures that no entity shows, so that `Assets::releaseUnused` can release their files.
    void releaseUnused();

private:
    void reload();
    [[nodiscard]] const Frame& lookUpFrame(Entity sprite);
    [[nodiscard]] const Clip* clipOf(Entity sprite);
    void showClip(Entity sprite);
    void advance(Entity sprite);

    Context& context_;
    World& world_;
    Assets& assets_;
    const EntityMask& sprites_ = world_.ofModel("Sprite");
    Property<AssetId> image_ = world_.property<AssetId>("Image");
    Property<Vec2> size_ = world_.property<Vec2>("Size");
    Property<Vec2> origin_ = world_.property<Vec2>("Origin");
    Property<bool> flipX_ = world_.property<bool>("FlipX");
    Property<bool> flipY_ = world_.property<bool>("FlipY");
    Property<std::uint32_t> frame_ = world_.property<std::uint32_t>("Frame");
    Property<std::string> clip_ = world_.property<std::string>("Clip");
    Property<double> clipTime_ = world_.property<double>("ClipTime");
    Property<float> clipSpeed_ = world_.property<float>("ClipSpeed");
    Query<> query_ = world_.query().where(sprites_);
    std::map<std::string, Picture> pictures_;
    /// By entity slot, the picture last used there, which saves most look-ups by URN.
    std::vector<const Picture*> pictureCache_;
    /// `Assets::revision` when `reload` last ran.
    std::uint64_t assetRevision_ = 0;
    std::vector<Subscription> subscriptions_;
};

} // namespace weft
