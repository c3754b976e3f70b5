// What the readers of sheets share, above all those of Aseprite's and TexturePacker's JSON.
#pragma once

#include <weft/graphics/sheet.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/world/checks.hpp>

namespace weft::detail {

/// Reads the members of an export's objects. Each throws an Error with the line if its member is missing or wrong.
struct ExportFields {
    /// The longest side of a sprite before trimming, which is that of Aseprite's largest canvas.
    static constexpr int kMaxCanvas = 65535;

    std::string file;

    [[nodiscard]] const JsonValue& member(const JsonValue& object, std::string_view name, JsonValue::Kind kind) const;
    [[nodiscard]] const std::string& text(const JsonValue& object, std::string_view name) const;
    [[nodiscard]] int integer(const JsonValue& object, std::string_view name, int min, int max) const;
    /// The `x` and `y` of a member.
    [[nodiscard]] glm::ivec2 point(const JsonValue& object, std::string_view name, int min = -kMaxCanvas) const;
    /// The `w` and `h` of a member.
    [[nodiscard]] glm::ivec2 size(const JsonValue& object, std::string_view name, int min = 0) const;
    /// A member with `x`, `y`, `w` and `h`, whose y runs down from `topLeft`, as a box whose y runs up.
    [[nodiscard]] Box box(const JsonValue& object, std::string_view name, Vec2 topLeft) const;
};

/// Adds a clip's count of frames to its sheet's `total`, and throws past the limit. A short range can be many frames.
void countClipFrames(std::size_t& total, const Clip& clip, const std::string& file);

/// Adds clips to a sheet. One that cannot be played is a warning now, and an error for whatever asks for it.
class ClipList {
public:
    ClipList(Sheet& sheet, std::string file, Diagnostics& diagnostics)
        : sheet_(sheet), file_(std::move(file)), diagnostics_(diagnostics) {}

    /// Adds a clip, with the durations of its frames. Throws past a limit on frames.
    void add(const std::string& name, Clip clip);
    /// Records why a name has no clip. `warns` is false where the export left it out on purpose.
    void leaveOut(const std::string& name, Diagnostic cause, bool warns = true);

private:
    Sheet& sheet_;
    std::string file_;
    Diagnostics& diagnostics_;
    std::size_t frames_ = 0;
};

/// Reads the `frameTags` and `slices` of Aseprite's `meta` into a sheet that has its elements.
void readAsepriteMeta(const JsonValue& meta, const ExportFields& fields, Sheet& sheet, Diagnostics& diagnostics);

/// Makes the clips that find their frames by name: one for each of the sheet's `animations`, and one for each frame.
void addNamedClips(Sheet& sheet, Diagnostics& diagnostics);

/// For `weft check`: reports what is wrong with a sheet's images, and with the multipack that it is part of.
void checkSheet(const Sheet& sheet, Checker& checker);

} // namespace weft::detail
