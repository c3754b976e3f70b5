// Reads `.sheet` files.
#include "export_reader.hpp"

#include <weft/core/names.hpp>
#include <weft/graphics/sheet.hpp>
#include <weft/text/xml.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// Numbers and ranges, such as `0, 4-7, 6-5`; none if any is faulty.
std::vector<std::uint32_t> parseFrameList(std::string_view text) {
    std::vector<std::uint32_t> frames;
    for (const std::string_view piece : split(text, ",")) {
        const std::size_t dash = piece.find('-');
        const auto first = parse<std::uint16_t>(piece.substr(0, dash));
        const auto last = dash == std::string_view::npos ? first : parse<std::uint16_t>(piece.substr(dash + 1));
        if (!first || !last || frames.size() >= Sheet::kMaxFrames) {
            return {};
        }
        for (std::uint32_t frame = *first; frame != *last; frame = *first < *last ? frame + 1 : frame - 1) {
            frames.push_back(frame);
        }
        frames.push_back(*last);
    }
    return frames.size() <= Sheet::kMaxFrames ? frames : std::vector<std::uint32_t>();
}

Clip readClip(XmlReader& element) {
    Diagnostics& diagnostics = element.diagnostics();
    const std::string frames = element.require("Frames");
    Clip clip{.frames = parseFrameList(frames), .line = element.where().line};
    if (clip.frames.empty() && !frames.empty()) {
        diagnostics.error(element.where("Frames"),
                          wrongValueMessage("Frames", "numbers and ranges such as 0, 4-7", frames));
    }
    const std::string seconds = element.get("Seconds").value_or("0.1");
    for (const std::string_view piece : split(seconds, ",")) {
        clip.seconds.push_back(parse<double>(piece).value_or(0));
    }
    if (clip.seconds.size() == 1) {
        clip.seconds.resize(std::max<std::size_t>(clip.frames.size(), 1), clip.seconds.front());
    }
    if (clip.seconds.empty() || std::ranges::min(clip.seconds) <= 0 ||
        (!clip.frames.empty() && clip.seconds.size() != clip.frames.size())) {
        diagnostics.error(element.where("Seconds"),
                          wrongValueMessage("Seconds", "one time above 0, or one for each frame", seconds));
    }
    const std::vector<std::string> modes{"loop", "once", "ping-pong", "pingpong"};
    const std::string mode = foldCase(trim(element.get("Mode").value_or("loop")));
    if (const auto found = std::ranges::find(modes, mode); found != modes.end()) {
        clip.mode = static_cast<Clip::Mode>(std::min<std::ptrdiff_t>(found - modes.begin(), 2));
    } else {
        diagnostics.error(element.where("Mode"), wrongValueMessage("Mode", "loop, once or ping-pong", mode));
    }
    return clip;
}

SheetGrid readGrid(XmlReader& element) {
    const std::optional<Vec2> cellSize = element.get<Vec2>("CellSize");
    const auto columns = element.get<std::uint16_t>("Columns");
    const auto rows = element.get<std::uint16_t>("Rows");
    const Vec2 size = glm::clamp(glm::floor(cellSize.value_or(Vec2(1))), 1.F, static_cast<float>(Image::kMaxSide));
    if (cellSize.has_value() == (columns || rows) || columns == 0 || rows == 0 || size != cellSize.value_or(size)) {
        element.diagnostics().error(element.where(),
                                    "a sheet needs either a CellSize in whole texels, or Columns and Rows above 0");
    }
    return {cellSize ? glm::ivec2(size) : glm::ivec2(0), glm::ivec2(columns.value_or(1), rows.value_or(1)),
            element.get<std::uint16_t>("Margin").value_or(0), element.get<std::uint16_t>("Spacing").value_or(0)};
}

} // namespace

std::optional<Sheet> Sheet::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::optional<XmlElement> root = parseXml(source, diagnostics);
    if (!root || !XmlReader(*root, source.file, diagnostics).expect("Sheet")) {
        return std::nullopt;
    }
    XmlReader element(*root, source.file, diagnostics);
    Sheet sheet{{element.require("Image"), element.where("Image")}, readGrid(element)};
    element.reportUnknownAttributes(Severity::Error);
    std::size_t clipFrames = 0;
    for (XmlReader& child : element.children({"Clip"})) {
        const std::string name = child.require("Name");
        Clip clip = readClip(child);
        try {
            detail::countClipFrames(clipFrames, clip, source.file);
        } catch (const Error& error) {
            diagnostics.report(error.diagnostic());
            break;
        }
        if (const auto [first, isNew] = sheet.clips.emplace(name, std::move(clip)); !isNew) {
            diagnostics.error(child.where(), fmt::format("line {} has a clip {} already", first->second.line, name));
        }
        child.reportUnknownAttributes(Severity::Error);
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(sheet)) : std::nullopt;
}

} // namespace weft
