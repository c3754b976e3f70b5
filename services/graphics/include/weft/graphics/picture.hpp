// The frames and clips behind an `Image` property, which sprites, particles and crowds share.
#pragma once

#include <weft/graphics/sheet.hpp>
#include <weft/world/checks.hpp>

namespace weft {

/// A file of a multipack that is not there. That is a warning, and an error where one of its frames is asked for.
struct MissingPart {
    /// The `endFrame` of a JSON file. How many frames it had is unknown, so no later number can be trusted.
    static constexpr std::uint32_t kNoEnd = UINT32_MAX;

    Diagnostic cause;
    /// The frame numbers that cannot be used: from the first, and below the end.
    std::uint32_t firstFrame = 0;
    std::uint32_t endFrame = kNoEnd;
};

/// What an `Image` property shows: a whole image, or the frames and clips of a sheet.
struct Picture {
    std::string urn;
    /// Never empty. With no URN it is one white texel, and after a fault a magenta chequer.
    std::vector<Frame> frames;
    std::map<std::string, Clip> clips;
    /// Whether it did not load.
    bool isPlaceholder = false;
    /// The assets that it was made from, which it keeps loaded, and the sum of their revisions when it was made.
    Asset<Image> image;
    Asset<Sheet> sheet;
    std::uint64_t revision = 0;
    /// Where the URN was written, for messages.
    Location where;
    /// The rest of a multipack, whose revisions are in the sum too.
    std::vector<Asset<Image>> moreImages;
    std::vector<Asset<Sheet>> moreSheets;
    /// For each name in the sheet that has no clip, the cause.
    std::map<std::string, Diagnostic> clipsLeftOut;
    /// The names of the slices of all frames.
    std::set<std::string> sliceNames;
    std::vector<MissingPart> missingParts;

    /// Loads the image, sheet or PictureFormat that a URN names. Faults are reported, at `where` if it is the URN's.
    [[nodiscard]] static Picture load(const std::string& urn, const Location& where, const Registry& registry,
                                      AssetLibrary& assets, Diagnostics& diagnostics);
    /// Cuts a sheet, with the rest of its multipack. After a fault it has no frames.
    [[nodiscard]] static Picture ofSheet(const Sheet& sheet, AssetLibrary& assets, Diagnostics& diagnostics);

    /// The present sum of its assets' revisions. It differs from `revision` once one of them was reloaded.
    [[nodiscard]] std::uint64_t presentRevision() const;
    /// The frame with this number. Reports one that is not there; past the end, gives the first.
    [[nodiscard]] const Frame& frame(std::uint32_t number, const Location& place, Diagnostics& diagnostics) const;
    /// The clip with this name. Reports an unknown one, with a suggestion, and gives null.
    [[nodiscard]] const Clip* clip(const std::string& name, const Location& place, Diagnostics& diagnostics) const;
    /// For what may show any of the frames: reports each missing part as an error.
    void requireEveryFrame(const Location& place, Diagnostics& diagnostics) const;
};

/// For `weft check`: reports what is wrong with a plan's `Image`, and with its `Clip` or `Frame`.
void checkPicture(const EntityPlan& plan, Checker& checker);

namespace detail {
/// As `checkPicture`, and gives the picture without its texels; null if it did not load.
const Picture* checkedPicture(const EntityPlan& plan, Checker& checker);
} // namespace detail

} // namespace weft
