#include "load_attempt.hpp"

#include "asset_traits.hpp"
#include "unsupported_formats.hpp"

#include <weft/core/hash.hpp>

#include <fmt/core.h>

namespace weft::detail {

LoadAttempt attemptLoad(const AssetType& type, const std::string& file, const std::function<std::string()>& read,
                        std::optional<std::uint64_t> known) {
    LoadAttempt attempt;
    Diagnostics diagnostics;
    try {
        const std::string bytes = read();
        attempt.hash = hashBytes(bytes) | 1U;
        if (attempt.hash == known) {
            return attempt;
        }
        attempt.data = type.load({bytes, file}, diagnostics);
        // A download often has the extension of another kind. A game's own types may hold anything.
        const bool isMedia = type.kind == "image" || type.kind == "sound" || type.kind == "font";
        if (const UnsupportedFormat* kind = isMedia && !attempt.data ? unsupportedFormatOfBytes(bytes) : nullptr) {
            diagnostics = Diagnostics();
            diagnostics.report(kind->fault({file}, "by its content this"));
        }
    } catch (...) {
        Diagnostic fault = currentError("").diagnostic();
        fault.where = fault.where.file.empty() ? Location{file} : fault.where;
        diagnostics.report(std::move(fault));
    }
    if (diagnostics.errorCount() > 0) {
        attempt.data.reset();
    } else if (!attempt.data) {
        diagnostics.error({file}, fmt::format("the loader of {} assets refused this file", type.name));
    }
    attempt.messages = diagnostics.all();
    return attempt;
}

LoadAttempt attemptLoad(const AssetType& type, const AssetInfo& asset, const AssetTap* tap,
                        std::optional<std::uint64_t> known) {
    // The stamp is taken first, so that a write during the read shows as a change.
    const FileStamp stamp = asset.traits->root->stampOf(asset.path);
    const auto read = [&] { return tap != nullptr ? tap->read(asset) : asset.read(); };
    LoadAttempt attempt = attemptLoad(type, asset.file(), read, known);
    attempt.stamp = stamp;
    return attempt;
}

bool isUnchanged(const AssetInfo& asset, const FileStamp& stamp) {
    return !stamp.isRecent && asset.traits->root->stampOf(asset.path).value == stamp.value;
}

} // namespace weft::detail
