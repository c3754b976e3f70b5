// The `.xblock` format. A WorldPlan checks what it says against the models.
#pragma once

#include <weft/core/guid.hpp>
#include <weft/world/property_text.hpp>

namespace weft {

/// The most ancestors that an entity can have.
inline constexpr std::size_t kMaxParentDepth = 256;

/// One entity of a world, as it is written.
struct EntityText {
    /// Null if the file gives none.
    Guid id;
    std::string model;
    std::string name;
    std::vector<PropertyText> properties;
    /// The entity sets that it is in.
    std::vector<std::string> sets;
    int line = 0;
};

/// A world as it is written: what every world format loads to, and what a running world is saved from.
struct WorldBlock {
    static constexpr std::string_view kAssetKind = "world";
    /// The asset tag of `.xblock` files.
    static constexpr std::string_view kTag = "emergent-world";
    /// The `weftVersion` that `xml` writes, and the newest that `load` reads.
    static constexpr std::uint32_t kVersion = 1;

    /// The name of its file, for messages.
    std::string file;
    std::vector<EntityText> entities;
    /// Whether a game saved it. A value that its model does not allow is then kept, with a warning.
    bool isSaved = false;

    /// Reads an `.xblock` file, and reports every fault that shows without its models.
    [[nodiscard]] static std::optional<WorldBlock> load(const Source& source, Diagnostics& diagnostics);
    /// The same, but gives whatever it could read despite faults, so that a check can find the rest.
    [[nodiscard]] static std::optional<WorldBlock> salvage(const Source& source, Diagnostics& diagnostics);
    /// The text of an `.xblock` file that loads back to this. Throws for text that XML cannot hold.
    [[nodiscard]] std::string xml() const;
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;
    /// Every value that is a URN.
    [[nodiscard]] std::vector<AssetReference> references() const;
};

} // namespace weft
