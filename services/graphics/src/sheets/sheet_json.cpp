// Reads the images and frames in the JSON that Aseprite and TexturePacker export.
#include "export_reader.hpp"

#include <weft/assets/urn.hpp>
#include <weft/core/files.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace weft {
namespace {

/// Aseprite's JSON as a JSON reader accepts it, with each value on its old line. It writes users' text with raw tabs
/// and line ends, and numbers such as `inf`.
std::string strictJson(std::string_view json) {
    std::string strict;
    std::string lineEnds;
    bool isInText = false;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char character = json[at];
        const std::size_t sign = character == '-' ? 1 : 0;
        if (isInText && character == '\\') {
            strict += json.substr(at++, 2);
        } else if (isInText && static_cast<unsigned char>(character) < ' ') {
            strict += fmt::format("\\u{:04x}", static_cast<unsigned char>(character));
            lineEnds += character == '\n' ? "\n" : "";
        } else if (const auto word = json.substr(at + sign, 3); !isInText && (word == "inf" || word == "nan")) {
            strict += "null";
            at += sign + 2;
        } else {
            strict += character;
            isInText = isInText != (character == '"');
            if (!isInText) {
                strict += std::exchange(lineEnds, {});
            }
        }
    }
    return strict;
}

class ExportReader {
public:
    ExportReader(const std::string& file, Diagnostics& diagnostics) : fields_{file}, diagnostics_(diagnostics) {}

    static bool isExport(const JsonValue& root) {
        return (root.find("frames") != nullptr && root.find("meta") != nullptr) || hasTextures(root);
    }

    Sheet read(const JsonValue& root) {
        const JsonValue none;
        const JsonValue& meta = root.find("meta") != nullptr ? *root.find("meta") : none;
        if (hasTextures(root)) {
            std::ranges::for_each(root.itemsOf("textures"), [this](const JsonValue& page) { readPage(page, page); });
        } else {
            readPage(meta, root);
        }
        for (const JsonValue& path : meta.itemsOf("related_multi_packs")) {
            sheet_.relatedPacks.push_back(referenceTo("json", path.text, path.line, true));
        }
        sheet_.image.mayBeMissing = !sheet_.moreImages.empty() || !sheet_.relatedPacks.empty();
        detail::readAsepriteMeta(meta, fields_, sheet_, diagnostics_);
        for (const JsonValue& animation : root.itemsOf("animations")) {
            SheetAnimation& added = sheet_.animations.emplace_back();
            added = {animation.key, {}, {fields_.file, animation.line}};
            std::ranges::transform(animation.items, std::back_inserter(added.frames), &JsonValue::text);
        }
        if (sheet_.relatedPacks.empty()) {
            detail::addNamedClips(sheet_, diagnostics_);
        }
        return std::move(sheet_);
    }

private:
    /// TexturePacker's export for Phaser lists all the images of a multipack, each with its frames.
    static bool hasTextures(const JsonValue& root) {
        const auto pages = root.itemsOf("textures");
        return !pages.empty() && pages.front().find("image") != nullptr && pages.front().find("frames") != nullptr;
    }

    [[nodiscard]] AssetReference referenceTo(const char* tag, std::string path, int line, bool mayBeMissing) const {
        std::ranges::replace(path, '\\', '/');
        return {Urn{{tag, stemOf(path)}}.text(),
                {fields_.file, line},
                absolutePath(path, folderOf(absolutePath(fields_.file))),
                mayBeMissing};
    }

    void readPage(const JsonValue& withImage, const JsonValue& withFrames) {
        // Aseprite names no image unless it writes one in the same export.
        const JsonValue* named = withImage.find("image");
        const std::string path = named != nullptr ? fields_.text(withImage, "image") : stemOf(fields_.file) + ".png";
        const bool isLaterPage = !sheet_.image.urn.empty();
        (isLaterPage ? sheet_.moreImages.emplace_back() : sheet_.image) =
            referenceTo("image", path, (named != nullptr ? *named : withImage).line, isLaterPage);
        const auto frames = withFrames.itemsOf("frames");
        if (frames.empty() || sheet_.elements.size() + frames.size() > Sheet::kMaxFrames) {
            const JsonValue* list = withFrames.find("frames");
            throw Error(Location{fields_.file, (list != nullptr ? *list : withFrames).line},
                        fmt::format("\"frames\" must hold from 1 to {} frames", Sheet::kMaxFrames));
        }
        for (const JsonValue& frame : frames) {
            sheet_.elements.push_back(readFrame(frame));
        }
    }

    [[nodiscard]] SheetElement readFrame(const JsonValue& frame) const {
        const auto has = [&frame](std::string_view name) { return frame.find(name) != nullptr; };
        SheetElement element{fields_.point(frame, "frame", 0), fields_.size(frame, "frame", 1)};
        element.image = sheet_.moreImages.size();
        element.isTurned = has("rotated") && fields_.member(frame, "rotated", JsonValue::Kind::Boolean).isTrue;
        if (has("spriteSourceSize")) {
            element.trim = fields_.point(frame, "spriteSourceSize");
            // Aseprite's inner padding is part of "frame", and not of "spriteSourceSize".
            const bool hasSize = frame.find("spriteSourceSize")->find("w") != nullptr;
            const glm::ivec2 kept = hasSize ? fields_.size(frame, "spriteSourceSize") : element.size;
            if (const glm::ivec2 extra = element.size - kept; extra.x == extra.y && extra.x > 0 && extra.x % 2 == 0) {
                element.corner += extra / 2;
                element.size = kept;
            }
        }
        element.fullSize = has("sourceSize") ? fields_.size(frame, "sourceSize", 1) : element.size;
        element.name = has("filename") ? fields_.text(frame, "filename") : frame.key;
        if (has("duration")) {
            element.seconds = fields_.integer(frame, "duration", 1, 1'000'000'000) / 1000.0;
        }
        try {
            readPivotAndBorders(frame, element);
        } catch (const Error& error) {
            diagnostics_.warning(error.diagnostic().where, error.diagnostic().message, "it is left out");
        }
        return element;
    }

    /// TexturePacker writes `pivot` and `scale9Borders` for Phaser, and `anchor` and `borders` for PixiJS.
    void readPivotAndBorders(const JsonValue& frame, SheetElement& element) const {
        if (const JsonValue* pivot = frame.find(frame.find("anchor") != nullptr ? "anchor" : "pivot")) {
            const auto fraction = [&](std::string_view axis) {
                constexpr double kMaxPivot = detail::ExportFields::kMaxCanvas;
                return std::clamp(fields_.member(*pivot, axis, JsonValue::Kind::Number).number, -kMaxPivot, kMaxPivot);
            };
            element.pivot = Vec2{fraction("x"), 1 - fraction("y")};
        }
        Slice borders{.name = "borders", .bounds = {Vec2(0), element.fullSize}};
        if (frame.find("scale9Borders") != nullptr) {
            borders.middle = fields_.box(frame, "scale9Borders", {0, element.fullSize.y});
        } else if (const JsonValue* sides = frame.find("borders")) {
            const auto side = [&](std::string_view name) {
                return fields_.integer(*sides, name, 0, detail::ExportFields::kMaxCanvas);
            };
            borders.middle = Box{{side("left"), side("bottom")}, borders.bounds.max - Vec2{side("right"), side("top")}};
        }
        if (borders.middle) {
            element.slices.push_back(std::make_shared<const Slice>(std::move(borders)));
        }
    }

    detail::ExportFields fields_;
    Diagnostics& diagnostics_;
    Sheet sheet_;
};

} // namespace

std::optional<Sheet> Sheet::loadJson(const Source& source, Diagnostics& diagnostics) {
    const bool isFromAseprite =
        source.bytes.starts_with("{ \"frames\": ") && source.bytes.find("aseprite.org") != std::string_view::npos;
    const std::string strict = isFromAseprite ? strictJson(source.bytes) : "";
    const std::optional<JsonValue> root = parseJson({isFromAseprite ? strict : source.bytes, source.file}, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    try {
        return ExportReader::isExport(*root) ? ExportReader(source.file, diagnostics).read(*root) : Sheet();
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft
