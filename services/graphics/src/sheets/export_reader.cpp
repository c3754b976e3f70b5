#include "export_reader.hpp"

#include <fmt/core.h>

#include <cmath>
#include <utility>

namespace weft::detail {

const JsonValue& ExportFields::member(const JsonValue& object, std::string_view name, JsonValue::Kind kind) const {
    const JsonValue* found = object.find(name);
    if (found == nullptr || found->kind != kind) {
        throw Error(Location{file, (found != nullptr ? *found : object).line},
                    fmt::format("\"{}\" must be here, as {}", name, JsonValue::kindName(kind)));
    }
    return *found;
}

const std::string& ExportFields::text(const JsonValue& object, std::string_view name) const {
    return member(object, name, JsonValue::Kind::Text).text;
}

int ExportFields::integer(const JsonValue& object, std::string_view name, int min, int max) const {
    const JsonValue& value = member(object, name, JsonValue::Kind::Number);
    if (value.number < min || value.number > max || value.number != std::floor(value.number)) {
        throw Error(Location{file, value.line},
                    fmt::format("\"{}\" must be a whole number from {} to {}, not {}", name, min, max, value.number));
    }
    return static_cast<int>(value.number);
}

glm::ivec2 ExportFields::point(const JsonValue& object, std::string_view name, int min) const {
    const JsonValue& pair = member(object, name, JsonValue::Kind::Object);
    return {integer(pair, "x", min, kMaxCanvas), integer(pair, "y", min, kMaxCanvas)};
}

glm::ivec2 ExportFields::size(const JsonValue& object, std::string_view name, int min) const {
    const JsonValue& pair = member(object, name, JsonValue::Kind::Object);
    return {integer(pair, "w", min, kMaxCanvas), integer(pair, "h", min, kMaxCanvas)};
}

Box ExportFields::box(const JsonValue& object, std::string_view name, Vec2 topLeft) const {
    const Vec2 corner = topLeft + Vec2(point(object, name)) * Vec2(1, -1);
    const Vec2 extent = size(object, name);
    return {corner - Vec2(0, extent.y), corner + Vec2(extent.x, 0)};
}

void countClipFrames(std::size_t& total, const Clip& clip, const std::string& file) {
    constexpr std::size_t kMaxClipFrames = 1'000'000;
    total += clip.frames.size();
    if (total > kMaxClipFrames) {
        throw Error(Location{file, clip.line},
                    fmt::format("the clips together have more than the limit of {} frames", kMaxClipFrames));
    }
}

void ClipList::add(const std::string& name, Clip clip) {
    const Location where{file_, clip.line};
    if (clip.frames.size() > Sheet::kMaxFrames) {
        throw Error(where, fmt::format("{} must have from 1 to {} frames", name, Sheet::kMaxFrames));
    }
    countClipFrames(frames_, clip, file_);
    for (const std::uint32_t frame : clip.frames) {
        clip.seconds.push_back(sheet_.elements[frame].seconds);
    }
    if (const auto [first, isNew] = sheet_.clips.emplace(name, std::move(clip)); !isNew) {
        leaveOut(name, {.where = where,
                        .message = fmt::format("line {} has a clip {} already", first->second.line, name),
                        .hint = "rename one of them"});
    }
    if (sheet_.clipsLeftOut.contains(name)) {
        sheet_.clips.erase(name);
    }
}

void ClipList::leaveOut(const std::string& name, Diagnostic cause, bool warns) {
    cause.severity = Severity::Warning;
    if (warns) {
        diagnostics_.report(cause);
    }
    sheet_.clips.erase(name);
    sheet_.clipsLeftOut.emplace(name, std::move(cause));
}

} // namespace weft::detail
