// Reads the elements that maps, tilesets and templates have in common.
#pragma once

#include "tiled_files.hpp"

#include <weft/text/xml.hpp>

#include <set>
#include <tuple>

namespace weft::tiled {

/// An element of one of Tiled's files. What is never asked of it is reported, so that nothing is dropped in silence.
class Element : public XmlReader {
public:
    Element(const XmlElement& element, const std::string& file, Diagnostics& diagnostics)
        : XmlReader(element, file, diagnostics), source_(&element), fileName_(&file) {}

    [[nodiscard]] const XmlElement& source() const { return *source_; }
    [[nodiscard]] const std::string& text() const { return source_->text; }
    /// Calls `read` for each child that has one of `names`, and then reports what that did not ask for. Any other child
    /// is reported too, unless it is among `ignored`.
    void forEachChild(const std::vector<std::string>& names, const std::function<void(Element&)>& read,
                      const std::vector<std::string>& ignored = {}) const;

    /// A whole number in a range. Without a fallback it must be there. A fault gives the least.
    [[nodiscard]] int integer(std::string_view name, int least, int most, std::optional<int> fallback = std::nullopt);
    /// Two numbers, of which either may be left out.
    [[nodiscard]] Pixel pair(std::string_view x, std::string_view y, double fallback = 0);
    /// Which of `words` an attribute is; 0 if it is left out.
    [[nodiscard]] std::size_t word(std::string_view name, const std::vector<std::string>& words);
    [[nodiscard]] std::optional<ColorA> color(std::string_view name);
    /// Its `class`, which some versions of Tiled call `type`.
    [[nodiscard]] std::string className();
    [[nodiscard]] std::optional<PathReference> path(std::string_view name, const std::string& tag);

private:
    const XmlElement* source_;
    const std::string* fileName_;
};

/// Calls `read` for the root of a file in XML or JSON, if that has this name, and says whether there was no error.
[[nodiscard]] bool readRoot(const Source& source, std::string_view name, Diagnostics& diagnostics,
                            const std::function<void(Element&)>& read);

/// Reads `<properties>`.
[[nodiscard]] CustomProperties readProperties(const Element& element);
/// Reads `<object>`.
[[nodiscard]] Object readObject(Element& element);
/// Reads `<image>`; nothing if it neither names a file nor holds one.
[[nodiscard]] std::optional<ImageUse> readImage(Element& element);
/// Reads a `<tileset>` of a map or a template.
[[nodiscard]] TilesetUse readTilesetUse(Element& element);

/// The bytes that text stands for. Throws if it is not base64.
[[nodiscard]] std::string decodeBase64(std::string_view text);

/// Reads the `<data>` of a map's tile layers. All are measured against the limits before the first is decoded.
class TileDataReader {
public:
    /// The most cells in one layer or chunk, and in all of a map's together.
    static constexpr std::size_t kMaxLayerCells = std::size_t{1} << 26U;
    static constexpr std::size_t kMaxMapCells = std::size_t{1} << 27U;

    TileDataReader(std::map<std::uint32_t, int>& numbers, const std::string& file, Diagnostics& diagnostics)
        : numbers_(numbers), file_(file), diagnostics_(diagnostics) {}

    /// Notes the cells, or the chunks, of the layer with this size and this index among the map's.
    void add(Element& data, Cell size, std::size_t layer);
    /// Decodes all that was noted, unless it passed a limit.
    void decode(std::vector<Layer>& layers);

private:
    /// A layer's data or a chunk.
    struct Piece {
        const XmlElement* holder = nullptr;
        CellBox cells;
        std::size_t layer = 0;
        std::string_view encoding;
        std::string_view compression;
    };

    void reserve(const Piece& piece);
    void readCells(const Piece& piece, TileGrid& grid);

    std::map<std::uint32_t, int>& numbers_;
    const std::string& file_;
    Diagnostics& diagnostics_;
    std::vector<bool> isNoted_ = std::vector<bool>(kMaxTileNumber + 1);
    std::size_t reserved_ = 0;
    /// The layer, x and y of each block that a small chunk lies in.
    std::set<std::tuple<std::size_t, int, int>> sharedBlocks_;
    std::vector<Piece> pieces_;
    bool isTooLarge_ = false;
};

} // namespace weft::tiled
