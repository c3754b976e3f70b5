// Reads the JSON that Aseprite and TexturePacker export.
#include "clip_frames.hpp"

#include <weft/assets/urn.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/graphics/sheet.hpp>
#include <weft/text/json_reader.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

namespace weft {
namespace {

/// What a frame lasts where the export gives no time.
constexpr double kDefaultSeconds = 0.1;

class ExportReader {
public:
    explicit ExportReader(const std::string& file) : file_(file) {}

    Sheet read(const JsonValue& root) {
        const JsonValue& meta = *root.find("meta");
        std::string image = member(meta, "image", JsonValue::Kind::Text).text;
        std::ranges::replace(image, '\\', '/');
        sheet_.image = {Urn{{"image", stemOf(image)}}.text(),
                        {file_, meta.find("image")->line},
                        absolutePath(image, folderOf(absolutePath(file_)))};
        const JsonValue& frames = *root.find("frames");
        if (frames.items.empty() || frames.items.size() > Sheet::kMaxFrames) {
            throw Error(Location{file_, frames.line},
                        fmt::format("\"frames\" must hold from 1 to {} frames", Sheet::kMaxFrames));
        }
        for (const JsonValue& frame : frames.items) {
            readFrame(frame);
        }
        for (const JsonValue& tag : meta.itemsOf("frameTags")) {
            readTag(tag);
        }
        for (const JsonValue& animation : root.itemsOf("animations")) {
            readAnimation(animation);
        }
        for (const auto& [name, frame] : byName_) {
            const Clip still{{frame}, {seconds_[frame]}, Clip::Mode::Once};
            sheet_.clips.emplace(name, still);
            sheet_.clips.emplace(name.substr(0, name.rfind('.')), still);
        }
        return std::move(sheet_);
    }

private:
    [[nodiscard]] const JsonValue& member(const JsonValue& object, std::string_view name, JsonValue::Kind kind) const {
        const JsonValue* found = object.find(name);
        if (found == nullptr || found->kind != kind) {
            throw Error(Location{file_, (found != nullptr ? *found : object).line},
                        fmt::format("\"{}\" must be here, as {}", name, JsonValue::kindName(kind)));
        }
        return *found;
    }

    [[nodiscard]] int whole(const JsonValue& object, std::string_view name, int min, int max) const {
        const JsonValue& value = member(object, name, JsonValue::Kind::Number);
        if (value.number < min || value.number > max || value.number != std::floor(value.number)) {
            throw Error(Location{file_, value.line}, fmt::format("\"{}\" must be a whole number from {} to {}, not {}",
                                                                 name, min, max, value.number));
        }
        return static_cast<int>(value.number);
    }

    [[nodiscard]] glm::ivec2 pair(const JsonValue& frame, std::string_view name, std::string_view x, std::string_view y,
                                  int min) const {
        const JsonValue& object = member(frame, name, JsonValue::Kind::Object);
        const int first = whole(object, x, min, Image::kMaxSide);
        return {first, whole(object, y, min, Image::kMaxSide)};
    }

    void readFrame(const JsonValue& frame) {
        SheetElement element{pair(frame, "frame", "x", "y", 0), pair(frame, "frame", "w", "h", 1)};
        element.isTurned =
            frame.find("rotated") != nullptr && member(frame, "rotated", JsonValue::Kind::Boolean).isTrue;
        element.fullSize = frame.find("sourceSize") != nullptr ? pair(frame, "sourceSize", "w", "h", 1) : element.size;
        if (frame.find("spriteSourceSize") != nullptr) {
            element.trim = pair(frame, "spriteSourceSize", "x", "y", -Image::kMaxSide);
        }
        const std::string name =
            frame.find("filename") != nullptr ? member(frame, "filename", JsonValue::Kind::Text).text : frame.key;
        if (!name.empty()) {
            byName_.emplace(name, sheet_.elements.size());
        }
        seconds_.push_back(frame.find("duration") != nullptr ? whole(frame, "duration", 1, 1'000'000'000) / 1000.0
                                                             : kDefaultSeconds);
        sheet_.elements.push_back(element);
    }

    void addClip(const std::string& name, Clip clip) {
        if (clip.frames.empty() || clip.frames.size() > Sheet::kMaxFrames) {
            throw Error(Location{file_, clip.line},
                        fmt::format("{} must have from 1 to {} frames", name, Sheet::kMaxFrames));
        }
        detail::countClipFrames(clipFrames_, clip, file_);
        for (const std::uint32_t frame : clip.frames) {
            clip.seconds.push_back(seconds_[frame]);
        }
        if (const auto [first, isNew] = sheet_.clips.emplace(name, clip); !isNew) {
            throw Error(Location{file_, clip.line},
                        fmt::format("line {} has a clip {} already", first->second.line, name));
        }
    }

    /// One of Aseprite's tags. It writes "repeat", as text, only for a tag that ends.
    void readTag(const JsonValue& tag) {
        const int last = static_cast<int>(sheet_.elements.size()) - 1;
        const int from = whole(tag, "from", 0, last);
        std::vector<std::uint32_t> pass(static_cast<std::size_t>(whole(tag, "to", from, last) - from + 1));
        std::iota(pass.begin(), pass.end(), from);
        const std::string direction = tag.find("direction") != nullptr
                                          ? foldCase(trim(member(tag, "direction", JsonValue::Kind::Text).text))
                                          : "forward";
        const bool bounces = direction == "pingpong" || direction == "pingpong_reverse";
        if (!bounces && direction != "forward" && direction != "reverse") {
            throw Error(Location{file_, tag.line},
                        wrongValueMessage("direction", "forward, reverse, pingpong or pingpong_reverse", direction));
        }
        if (direction.ends_with("reverse")) {
            std::ranges::reverse(pass);
        }
        Clip clip{.frames = pass, .mode = bounces ? Clip::Mode::PingPong : Clip::Mode::Loop, .line = tag.line};
        if (const JsonValue* repeat = tag.find("repeat")) {
            const auto passes = parse<std::uint16_t>(repeat->text);
            if (!passes) {
                throw Error(Location{file_, repeat->line},
                            wrongValueMessage("repeat", expectedText<std::uint16_t>(), repeat->text));
            }
            clip.mode = *passes > 0 ? Clip::Mode::Once : clip.mode;
            for (int done = 1; done < *passes && clip.frames.size() <= Sheet::kMaxFrames; ++done) {
                if (bounces) {
                    std::ranges::reverse(pass);
                }
                clip.frames.insert(clip.frames.end(), pass.begin() + (bounces ? 1 : 0), pass.end());
            }
        }
        addClip(member(tag, "name", JsonValue::Kind::Text).text, std::move(clip));
    }

    /// One of TexturePacker's lists of frame names.
    void readAnimation(const JsonValue& animation) {
        Clip clip{.line = animation.line};
        for (const JsonValue& name : animation.items) {
            const auto found = byName_.find(name.text);
            if (found == byName_.end()) {
                throw Error(Location{file_, name.line}, fmt::format("there is no frame \"{}\"", name.text));
            }
            clip.frames.push_back(found->second);
        }
        addClip(animation.key, std::move(clip));
    }

    const std::string& file_;
    Sheet sheet_;
    std::size_t clipFrames_ = 0;
    std::vector<double> seconds_;
    std::map<std::string, std::uint32_t> byName_;
};

} // namespace

std::optional<Sheet> Sheet::loadJson(const Source& source, Diagnostics& diagnostics) {
    const std::optional<JsonValue> root = parseJson(source, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    try {
        const bool isExport = root->find("frames") != nullptr && root->find("meta") != nullptr;
        return isExport ? ExportReader(source.file).read(*root) : Sheet();
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft
