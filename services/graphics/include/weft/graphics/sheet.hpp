#pragma once

#include <weft/graphics/frame.hpp>

#include <map>
#include <span>

namespace weft {

/// A named run of a sheet's frames.
struct Clip {
    /// What happens after the last frame.
    enum class Mode { Loop, Once, PingPong };

    std::vector<std::uint32_t> frames;
    /// How long each of the frames shows.
    std::vector<double> seconds;
    Mode mode = Mode::Loop;
    int line = 0;

    /// The seconds until it ends or repeats. A ping-pong shows its two end frames once in each round.
    [[nodiscard]] double duration() const;
    /// The frame that shows `time` seconds after the start.
    [[nodiscard]] std::uint32_t frameAt(double time) const;
};

/// Where an element lies in a sheet's image, in texels from the top left, as packers give it.
struct SheetElement {
    glm::ivec2 corner{0};
    /// The size after trimming, before any rotation; 0 for a blank element.
    glm::ivec2 size{0};
    /// Whether it is stored rotated by 90 degrees clockwise.
    bool isTurned = false;
    /// The size before trimming, and the offset of the trimmed part's top left corner within that size.
    glm::ivec2 fullSize{0};
    glm::ivec2 trim{0};
    /// Which image has it: 0 for the sheet's `image`, and then those of `moreImages`.
    std::size_t image = 0;
    std::string name;
    /// How long it shows in a clip.
    double seconds = 0.1;
    /// These two become the Frame's.
    Vec2 pivot{0.5F};
    std::vector<std::shared_ptr<const Slice>> slices;
};

/// One of TexturePacker's animations: the names of its frames, in order.
struct SheetAnimation {
    std::string name;
    std::vector<std::string> frames;
    Location where;
};

/// How an image is cut into equal cells, which count from the top left along rows.
struct SheetGrid {
    /// A cell's size, or else the number of columns and rows.
    glm::ivec2 cellSize{0};
    glm::ivec2 cells{0};
    /// Texels around all the cells, and between neighbours.
    int margin = 0;
    int spacing = 0;
};

/// A `.sheet` file, or the JSON that Aseprite or TexturePacker exports.
struct Sheet {
    static constexpr std::string_view kAssetKind = "sheet";
    /// The most frames in a sheet, and in a clip.
    static constexpr std::uint32_t kMaxFrames = 65536;

    /// The image to cut. Its URN is empty for JSON that is no sheet.
    AssetReference image;
    std::optional<SheetGrid> grid;
    /// The frames of a sheet that has no grid.
    std::vector<SheetElement> elements;
    /// The clips by name. Each named element is also a clip of one frame.
    std::map<std::string, Clip> clips;
    /// For each name in the file that has no clip, the cause.
    std::map<std::string, Diagnostic> clipsLeftOut;
    /// The other images of a multipack that is one file.
    std::vector<AssetReference> moreImages;
    /// The other files of a multipack. A sheet that has any gets its clips when a Picture joins them all.
    std::vector<AssetReference> relatedPacks;
    /// The animations as this file lists them. Their frames may lie in the related packs.
    std::vector<SheetAnimation> animations;

    /// Reads a `.sheet` file.
    [[nodiscard]] static std::optional<Sheet> load(const Source& source, Diagnostics& diagnostics);
    /// Reads an export, as a hash or an array.
    [[nodiscard]] static std::optional<Sheet> loadJson(const Source& source, Diagnostics& diagnostics);

    /// Cuts the image. Reports what does not fit it, and then gives no frames.
    [[nodiscard]] std::vector<Frame> cut(const Bitmap& bitmap, Diagnostics& diagnostics) const;
    /// The same for a multipack, with a bitmap for each of `images()`.
    [[nodiscard]] std::vector<Frame> cut(std::span<const Bitmap* const> bitmaps, Diagnostics& diagnostics) const;
    /// `image`, and then `moreImages`; none for JSON that is no sheet.
    [[nodiscard]] std::vector<AssetReference> images() const;
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;
    /// Its images and related packs.
    [[nodiscard]] std::vector<AssetReference> references() const;
};

} // namespace weft
