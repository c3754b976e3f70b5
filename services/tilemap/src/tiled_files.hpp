// Tiled's maps, tilesets, templates and projects as they are written, in XML or JSON. Each is read by itself: the files
// that it names are found later, through the asset web.
#pragma once

#include "map_geometry.hpp"
#include "tile_grid.hpp"

#include <weft/assets/path_reference.hpp>
#include <weft/graphics/font.hpp>

namespace weft::tiled {

/// The highest id in a tileset, and the highest number in a map.
inline constexpr std::uint32_t kMaxTileId = 65535;
inline constexpr std::uint32_t kMaxTileNumber = (1U << 20U) - 1;

/// The base of each kind of file: lists the paths and the URNs in it, for `weft check`.
template <class File>
struct NamesFiles { // NOLINT(bugprone-crtp-constructor-accessibility): the files are aggregates
    [[nodiscard]] std::vector<PathReference> paths() const;
    [[nodiscard]] std::vector<AssetReference> references() const;
};

/// A custom property.
struct CustomProperty {
    std::string name;
    /// `string`, `int`, `float`, `bool`, `color`, `file`, `object`, `class` or `list`.
    std::string type;
    std::string value;
    /// The members of a class or a list. A list's are named by `indexKey`.
    std::vector<CustomProperty> members;
    Location where;
    /// For a class or an enum, its name in the project.
    std::string className;
    /// Whether the file gives no type, as JSON does for the members of a class.
    bool isTypeGuessed = false;
    /// Whether no map has set it, and it comes from its class in the project.
    bool isDefault = false;

    [[nodiscard]] bool isCompound() const { return type == "class" || type == "list"; }
};
using CustomProperties = std::vector<CustomProperty>;

/// A `.tiled-project` file, as far as it matters to a game.
struct Project : NamesFiles<Project> {
    static constexpr std::string_view kAssetKind = "tiled-project";
    static constexpr const char* kTag = "tiled-project";

    /// The members of each class, with their defaults and all of their own members.
    std::map<std::string, CustomProperties> classes;

    /// The members of a class; none if the project lacks it.
    [[nodiscard]] const CustomProperties& membersOf(const std::string& className) const;
    /// Properties in which each that is of a class has all of its members, with their types.
    [[nodiscard]] CustomProperties completed(CustomProperties properties) const;

    [[nodiscard]] static std::optional<Project> load(const Source& source, Diagnostics& diagnostics);
    void describe(StateVisitor& visitor) const;
};

struct TextBox {
    std::string text;
    TextStyle style{.size = 16};
    bool wraps = false;
    /// The text's vertical alignment, from 0 at the top to 1 at the bottom.
    float verticalAlign = 0;
    ColorA color{0, 0, 0, 1};
};

enum class ShapeKind { Rectangle, Ellipse, Capsule, Point, Polygon, Polyline, Text };

/// An object. What it leaves out may come from its template.
struct Object {
    std::uint32_t id = 0;
    std::optional<std::string> name;
    std::string className;
    Pixel position{0};
    std::optional<Pixel> size;
    /// In degrees, clockwise.
    std::optional<double> rotation;
    std::optional<bool> isVisible;
    std::optional<float> opacity;
    Tile tile;
    std::optional<ShapeKind> shapeKind;
    std::vector<Pixel> points;
    TextBox text;
    std::optional<PathReference> templateFile;
    CustomProperties properties;
    Location where;

    /// The object with what it leaves out taken from its template's.
    [[nodiscard]] Object withTemplate(const Object& model) const;
};

struct ImageUse {
    /// The image's path. For an embedded image, only its location, and words for it in messages.
    PathReference file;
    /// The size in texels when the editor saved; 0 if it is not given.
    Cell size{0};
    /// The colour that stands for transparent.
    std::optional<Texel> clearColor;
    /// The bytes of an image that lies inside the file, or null.
    std::shared_ptr<const std::string> embedded;
};

struct AnimationFrame {
    std::uint32_t id = 0;
    std::uint32_t milliseconds = 0;
};

/// A `<tile>` of a tileset.
struct TileEntry {
    std::string className;
    CustomProperties properties;
    /// In a collection of images: its image, and its part of that. A size of 0 is all of it.
    std::optional<ImageUse> image;
    Cell corner{0};
    Cell size{0};
    std::vector<Object> shapes;
    std::vector<AnimationFrame> animation;
    Location where;
};

/// A `.tsx` or `.tsj` file, or a tileset inside a map.
struct Tileset : NamesFiles<Tileset> {
    static constexpr std::string_view kAssetKind = "tileset";
    static constexpr const char* kTag = "tiled-tileset";

    std::string name;
    std::string className;
    Cell tileSize{0};
    int spacing = 0;
    int margin = 0;
    Cell offset{0};
    /// The point of a tile object that its coordinates give, from (0, 0) at the top left to (1, 1).
    std::optional<Pixel> alignment;
    /// Whether tiles are stretched to the map's cells, and whether a stretched tile keeps its proportions.
    bool fitsCells = false;
    bool keepsProportions = false;
    /// The cell in which collision shapes were drawn, if that is isometric.
    std::optional<Cell> isometricCell;
    /// The sheet; none in a collection of images.
    std::optional<ImageUse> image;
    std::map<std::uint32_t, TileEntry> tiles;
    CustomProperties properties;
    Location where;

    [[nodiscard]] static std::optional<Tileset> load(const Source& source, Diagnostics& diagnostics);
    void describe(StateVisitor& visitor) const;
};

/// A tileset in a map or a template, each of which numbers the tiles in its own way.
struct TilesetUse {
    std::uint32_t firstNumber = 1;
    PathReference file;
    /// The tileset itself; null if it has a file of its own.
    std::shared_ptr<const Tileset> embedded;
};

/// A `.tx` or `.tj` file.
struct Template : NamesFiles<Template> {
    static constexpr std::string_view kAssetKind = "object-template";
    static constexpr const char* kTag = "tiled-template";

    std::vector<TilesetUse> tilesets;
    Object object;

    [[nodiscard]] static std::optional<Template> load(const Source& source, Diagnostics& diagnostics);
    void describe(StateVisitor& visitor) const;
};

/// How a layer looks, with all that its groups add.
struct LayerAppearance {
    Pixel offset{0};
    /// The tint, whose alpha includes the opacity.
    ColorA tint;
    Vec2 parallax{1};
    bool isVisible = true;
    /// A word of the property Blend. Its groups have no say in it.
    std::string blend;
    /// The names of its groups, and their custom properties, outermost first.
    std::vector<std::string> groups;
    CustomProperties groupProperties;
};

enum class LayerKind { Tiles, Objects, Image };

/// A layer that is no group.
struct Layer {
    LayerKind kind = LayerKind::Tiles;
    /// An id that is unique in the map.
    std::uint32_t id = 0;
    std::string name;
    std::string className;
    LayerAppearance appearance;
    CustomProperties properties;
    Location where;

    TileGrid tiles;
    /// The objects, in the order in which they are drawn.
    std::vector<Object> objects;
    std::optional<ImageUse> image;
    bool repeatsX = false;
    bool repeatsY = false;
};

/// A `.tmx` or `.tmj` file.
struct MapFile : NamesFiles<MapFile> {
    static constexpr std::string_view kAssetKind = "tile-map";
    static constexpr const char* kTag = "tiled-map";

    MapGeometry geometry;
    bool isInfinite = false;
    /// Whether it holds rules for the editor's Automapping, and so is no level.
    bool isRuleMap = false;
    std::string className;
    std::optional<ColorA> background;
    Pixel parallaxOrigin{0};
    CustomProperties properties;
    /// The tilesets, sorted by their first numbers.
    std::vector<TilesetUse> tilesets;
    /// The layers, from the bottom up.
    std::vector<Layer> layers;
    std::size_t groupCount = 0;
    /// Each tile number that its cells hold, and the line of the first layer or chunk that does.
    std::map<std::uint32_t, int> numbers;
    Location where;

    [[nodiscard]] static std::optional<MapFile> load(const Source& source, Diagnostics& diagnostics);
    void describe(StateVisitor& visitor) const;
};

/// The one of a map's or a template's tilesets that a tile's number falls in, or null.
[[nodiscard]] const TilesetUse* tilesetUseOf(const std::vector<TilesetUse>& tilesets, std::uint32_t number);

/// Whether a path names a file of the editor itself or of one of its extensions, such as Automapping's tileset.
[[nodiscard]] bool isEditorResource(std::string_view path);

/// A key for the entry at an index, such that up to 10,000 keys sort as their indices do.
[[nodiscard]] std::string indexKey(std::size_t index);

/// Reads `#AARRGGBB` or `#RRGGBB`, with or without the `#`.
[[nodiscard]] std::optional<ColorA> parseHexColor(std::string_view text);

/// The product of two tints.
[[nodiscard]] inline ColorA multiplied(const ColorA& a, const ColorA& b) {
    return {a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a};
}

} // namespace weft::tiled
