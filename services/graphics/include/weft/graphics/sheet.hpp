#pragma once

#include <weft/graphics/frame.hpp>

#include <map>

namespace weft {

/// A named run of a sheet's frames.
struct Clip {
    /// What happens after the last frame.
    enum class Mode { Loop, Once, PingPong };

    std::vector<std::uint32_t> frames;
    /// How long each of them shows, in seconds.
    std::vector<double> seconds;
    Mode mode = Mode::Loop;
    int line = 0;

    /// The time until it ends or repeats. A ping-pong shows its two end frames once in each round.
    [[nodiscard]] double duration() const;
    /// The frame that shows at a time from its start.
    [[nodiscard]] std::uint32_t frameAt(double time) const;
};

/// Where an element lies in a sheet's image, in texels from the top left, as packers give it.
struct SheetElement {
    glm::ivec2 corner{0};
    /// The size of what was kept, when upright.
    glm::ivec2 size{0};
    /// Whether it is stored a quarter turn clockwise.
    bool isTurned = false;
    /// The size before trimming, and where the kept part's top left corner lay in that.
    glm::ivec2 fullSize{0};
    glm::ivec2 trim{0};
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

    /// Its URN is empty for JSON that is no sheet.
    AssetReference image;
    std::optional<SheetGrid> grid;
    /// Where there is no grid.
    std::vector<SheetElement> elements;
    /// A named element is a clip of one frame.
    std::map<std::string, Clip> clips;

    /// Reads a `.sheet` file.
    [[nodiscard]] static std::optional<Sheet> load(const Source& source, Diagnostics& diagnostics);
    /// Reads an export, as a hash or an array.
    [[nodiscard]] static std::optional<Sheet> loadJson(const Source& source, Diagnostics& diagnostics);

    /// Cuts the image. Reports what does not fit it, and then gives no frames.
    [[nodiscard]] std::vector<Frame> cut(const Bitmap& bitmap, Diagnostics& diagnostics) const;
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;
    /// Its image.
    [[nodiscard]] std::vector<AssetReference> references() const;
};

} // namespace weft
