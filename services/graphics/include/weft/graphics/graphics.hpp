// Turns the world into a DrawList: its Sprite and Text entities, oldest first within a layer, and then what painters
// add. It reads the simulation and never writes it, and it needs no display.
#pragma once

#include <weft/graphics/cameras.hpp>
#include <weft/graphics/canvas.hpp>

namespace weft {

/// Draws the game.
class Graphics final : public Service {
public:
    static constexpr std::string_view kName = "Graphics";

    Graphics(Context& context, World& world, Assets& assets, Sprites& sprites, Cameras& cameras);
    ~Graphics() override;

    /// Calls `paint` in each frame for as long as the result lives, for what is not an entity.
    Registration addPainter(std::function<void(Canvas&)> paint);

    /// Makes a frame, which lasts until the next, `fraction` of the way between the last two steps.
    [[nodiscard]] const DrawList& draw(float fraction = 1, float pixelsPerUnit = 1);
    /// The view as it is now, as large as fits `[Window] Size`.
    [[nodiscard]] Bitmap screenshot();

    /// In a painter, the `fraction` of the frame that is being made.
    [[nodiscard]] float fraction() const;
    /// In a painter, where an entity is drawn: between its last two steps, unless it is new or was teleported.
    [[nodiscard]] Placement drawnPlacement(Entity entity) const;
    /// The pen that a Renderable's properties, and its parents', give; nothing if it is hidden.
    [[nodiscard]] std::optional<Pen> penOf(Entity entity) const;
    /// The font for a URN; the built-in one if that is empty or does not load.
    [[nodiscard]] Font font(const std::string& urn = {}, const Location& where = {});
    /// A Text entity's lines, as they are set in its own space.
    [[nodiscard]] TextLayout layoutOf(Entity text);

    /// `[Game] ViewSize`.
    [[nodiscard]] Vec2 viewSize() const;
    /// The world's point under a point of the view, such as the pointer.
    [[nodiscard]] Vec2 toWorld(Vec2 viewPoint) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

/// The entry of the built-in plugin, which has Sprites, Cameras and Graphics.
void registerGraphics(Registry& registry);

} // namespace weft
