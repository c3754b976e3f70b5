#pragma once

#include <weft/crowd/crowd_module.hpp>
#include <weft/host/context.hpp>
#include <weft/world/checks.hpp>

namespace weft::detail {

/// State: the modules that a group's steering lists. Each runs for as long as its plugin is loaded.
class ModuleStack {
public:
    struct Slot {
        ModuleUse use;
        /// Read from the settings whenever the module starts, and kept while its plugin is away.
        std::vector<AttributeValues> attributes;
        bool hasAttributes = false;
        /// The attributes' values as the file gave them. One that differs has been set by the game since.
        std::map<std::string, Value> fileValues;
        std::unique_ptr<CrowdModule> module;
        /// Whether the module has run or been reported. If so, it waits in silence for a missing plugin or service.
        bool wasTried = false;
        bool isFaulty = false;
    };

    explicit ModuleStack(Context& context) : context_(context) {}

    /// Stops every module.
    void clear() { slots_.clear(); }
    /// Stops every module, and lists others.
    void assign(const std::vector<ModuleUse>& uses);
    /// Makes a slot's module, if it has none and can have one. Says whether it did.
    bool start(Slot& slot, AgentGroup& group);
    /// Stops the modules that depend on what is leaving.
    void stop(const Departure& leaving);

    [[nodiscard]] std::span<Slot> slots() { return slots_; }
    /// Throws if there is no such attribute.
    [[nodiscard]] AttributeValues& attribute(std::string_view module, std::string_view name);
    /// Drops the overrides of agents that have gone.
    void eraseOverrides(std::span<const AgentId> ids);
    /// Brings the overrides' indices up to date, so that several threads may then read them.
    void indexOverrides(const Agents& agents);
    void hash(StateVisitor& visitor) const;

private:
    /// Reads a slot's attributes, and says whether they are valid.
    bool read(Slot& slot);

    Context& context_;
    std::vector<Slot> slots_;
};

/// Sets an attribute for all agents or for one. Throws if the value does not suit it.
void assignAttribute(AttributeValues& values, const Value& value, std::optional<AgentId> agent);

/// For `weft check`: reports unknown modules and faulty attributes, and notes the entities that desires name.
void checkSteering(const Steering& steering, Checker& checker);

} // namespace weft::detail
