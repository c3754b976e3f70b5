#include "multipack.hpp"

#include "export_reader.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Adds the frames, images, animations and related packs of `pack`. Throws past the limit on frames.
void appendPack(Sheet& joined, const Sheet& pack, const Location& where) {
    if (joined.elements.size() + pack.elements.size() > Sheet::kMaxFrames) {
        throw Error(where, fmt::format("the multipack has more than the limit of {} frames", Sheet::kMaxFrames));
    }
    for (const SheetElement& element : pack.elements) {
        joined.elements.emplace_back(element).image += 1 + joined.moreImages.size();
    }
    for (const AssetReference& image : pack.images()) {
        joined.moreImages.emplace_back(image).mayBeMissing = true;
    }
    std::ranges::copy(pack.animations, std::back_inserter(joined.animations));
    std::ranges::copy(pack.relatedPacks, std::back_inserter(joined.relatedPacks));
}

} // namespace

std::optional<Sheet> joinMultipack(const Sheet& sheet, AssetLibrary& assets, Picture& picture,
                                   Diagnostics& diagnostics) {
    Sheet joined = sheet;
    if (sheet.relatedPacks.empty()) {
        return joined;
    }
    try {
        std::set<std::string> files{sheet.image.where.file};
        std::set<std::string> followed;
        for (std::size_t next = 0; next < joined.relatedPacks.size(); ++next) {
            const AssetReference reference = joined.relatedPacks[next];
            if (!followed.insert(reference.file).second) {
                continue;
            }
            if (const auto cause = warnIfMissing(reference, assets.web(), diagnostics)) {
                picture.missingParts.push_back({*cause, static_cast<std::uint32_t>(joined.elements.size())});
                continue;
            }
            const Asset<Sheet>& pack = picture.moreSheets.emplace_back(assets.load<Sheet>(reference));
            if (!pack) {
                return std::nullopt;
            }
            if (pack->image.urn.empty()) {
                throw Error(reference.where, fmt::format("{} is no sprite sheet", fileNameOf(reference.file)));
            }
            if (files.insert(pack->image.where.file).second) {
                appendPack(joined, *pack, reference.where);
            }
        }
        addNamedClips(joined, diagnostics);
        return joined;
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

std::optional<Diagnostic> warnIfMissing(const AssetReference& part, const AssetWeb& web, Diagnostics& diagnostics) {
    Diagnostics ignored;
    if (!part.mayBeMissing || !web.resolveSome(part.urn, {}, ignored).empty()) {
        return std::nullopt;
    }
    const Diagnostic cause{Severity::Warning, part.where,
                           fmt::format("the multipack's file {} is missing", fileNameOf(part.file)),
                           "copy it among the assets, or export the sheet again"};
    diagnostics.report(cause);
    return cause;
}

MissingPart replaceImage(Sheet& sheet, std::size_t image, glm::ivec2 size, const Diagnostic& cause) {
    const auto elements = std::ranges::equal_range(sheet.elements, image, {}, &SheetElement::image);
    std::ranges::fill(elements, SheetElement{.size = size, .fullSize = size, .image = image});
    std::erase_if(sheet.clips, [&](const auto& entry) {
        const auto isInImage = [&](std::uint32_t frame) { return sheet.elements[frame].image == image; };
        return std::ranges::any_of(entry.second.frames, isInImage) &&
               sheet.clipsLeftOut.emplace(entry.first, cause).second;
    });
    return {cause, static_cast<std::uint32_t>(elements.begin() - sheet.elements.begin()),
            static_cast<std::uint32_t>(elements.end() - sheet.elements.begin())};
}

} // namespace weft::detail
