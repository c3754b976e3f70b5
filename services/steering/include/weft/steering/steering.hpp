// How a group behaves: desires, and behaviour modules. It is read from a `.steering` file or built in code, and a
// Steerer runs its desires. Everything in this module is plain functions over arrays, and knows no world.
#pragma once

#include <weft/core/state_visitor.hpp>
#include <weft/steering/desire.hpp>
#include <weft/text/encoding.hpp>

namespace weft {

/// The text of a module's attribute. Only the module knows its type.
struct ModuleSetting {
    std::string name;
    std::string text;
    /// The id of the one agent that it is for; by default it is for all.
    std::optional<std::uint32_t> agent;
    Location where;
};

/// A behaviour module, by the name under which a plugin registers it.
struct ModuleUse {
    std::string type;
    std::vector<ModuleSetting> settings;
    Location where;
};

/// A `.steering` file.
struct Steering {
    static constexpr std::string_view kAssetKind = "steering";

    /// What all the desires together may spend.
    float maxForce = kUnlimited;
    std::vector<Desire> desires;
    std::vector<ModuleUse> modules;

    /// Reads a file. Reports every fault, and gives nothing if there was one.
    [[nodiscard]] static std::optional<Steering> load(const Source& source, Diagnostics& diagnostics);
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;
};

} // namespace weft
