#pragma once

#include <weft/assets/asset_type.hpp>
#include <weft/core/names.hpp>

namespace weft::testing {

/// An asset type for tests. A line that is a URN is a reference, and a line `broken` is a fault.
struct Note {
    static constexpr std::string_view kAssetKind = "note";

    std::string text;
    std::vector<AssetReference> links;

    static std::optional<Note> load(const Source& source, Diagnostics& diagnostics) {
        Note note{std::string(source.bytes), {}};
        std::string_view rest = source.bytes;
        for (int number = 1; !rest.empty(); ++number) {
            const std::string_view line = takeLine(rest);
            if (line == "broken") {
                diagnostics.error({source.file, number}, "this line is broken");
            } else if (line == "throw") {
                throw std::runtime_error("the loader gave up");
            } else if (line == "refuse") {
                return std::nullopt;
            } else if (line.starts_with("urn:")) {
                note.links.push_back({std::string(line), {source.file, number}});
            }
        }
        return note;
    }

    void describe(StateVisitor& visitor) const {
        visitor.object("counts", [&] { visitor.field("letters", text.size()); });
    }
    [[nodiscard]] std::vector<AssetReference> references() const { return links; }
};

} // namespace weft::testing
