#include "multipack.hpp"

#include "export_reader.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Throws past the limit.
void appendPack(Sheet& whole, const Sheet& pack, const Location& where) {
    if (whole.elements.size() + pack.elements.size() > Sheet::kMaxFrames) {
        throw Error(where, fmt::format("the multipack has more than the limit of {} frames", Sheet::kMaxFrames));
    }
    for (const SheetElement& element : pack.elements) {
        whole.elements.emplace_back(element).image += 1 + whole.moreImages.size();
    }
    std::ranges::copy(pack.images(), std::back_inserter(whole.moreImages));
    std::ranges::copy(pack.animations, std::back_inserter(whole.animations));
    std::ranges::copy(pack.relatedPacks, std::back_inserter(whole.relatedPacks));
}

} // namespace

std::optional<Sheet> joinMultipack(const Sheet& sheet, AssetLibrary& assets, std::vector<Asset<Sheet>>& related,
                                   Diagnostics& diagnostics) {
    Sheet whole = sheet;
    if (sheet.relatedPacks.empty()) {
        return whole;
    }
    try {
        std::set<std::string> files{sheet.image.where.file};
        std::set<std::string> followed;
        for (std::size_t next = 0; next < whole.relatedPacks.size(); ++next) {
            const AssetReference reference = whole.relatedPacks[next];
            if (!followed.insert(reference.file).second) {
                continue;
            }
            const Asset<Sheet>& pack = related.emplace_back(assets.load<Sheet>(reference));
            if (!pack) {
                return std::nullopt;
            }
            if (pack->image.urn.empty()) {
                throw Error(reference.where, fmt::format("{} is no sprite sheet", fileNameOf(reference.file)));
            }
            if (files.insert(pack->image.where.file).second) {
                appendPack(whole, *pack, reference.where);
            }
        }
        addNamedClips(whole, diagnostics);
        return whole;
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft::detail
