#pragma once

#include <weft/world/property_text.hpp>

namespace weft {

/// A name in a file, and where it stands.
struct NameUse {
    std::string name;
    Location where;
};

/// A `.flat` file as it is written, before its mixins are looked up.
struct ModelFile {
    static constexpr std::string_view kAssetKind = "model";
    /// The asset tag of such files.
    static constexpr std::string_view kTag = "flat-model";

    std::string name;
    Location where;
    std::vector<std::string> traits;
    std::vector<NameUse> mixins;
    std::vector<PropertyText> properties;
    std::vector<NameUse> behaviors;

    /// Reads a file, and reports every fault that shows without other files.
    [[nodiscard]] static std::optional<ModelFile> load(const Source& source, Diagnostics& diagnostics);
    /// The same, but gives whatever it could read despite faults, so that a check can find the rest.
    [[nodiscard]] static std::optional<ModelFile> salvage(const Source& source, Diagnostics& diagnostics);
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;
    /// Every value that is a URN.
    [[nodiscard]] std::vector<AssetReference> references() const;
};

} // namespace weft
