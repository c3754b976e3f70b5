// Behaviour modules are how a game extends a crowd. A plugin registers one by name, a `.steering` file lists it, and
// each group that uses the file gets an instance. Unloading the plugin deregisters it and destroys those.
#pragma once

#include <weft/crowd/agent_group.hpp>
#include <weft/crowd/attribute.hpp>
#include <weft/host/registry.hpp>

namespace weft {

/// Draws in a group's space, over its agents.
class DebugDraw {
public:
    DebugDraw() = default;
    DebugDraw(const DebugDraw&) = delete;
    DebugDraw& operator=(const DebugDraw&) = delete;
    virtual ~DebugDraw() = default;

    /// Draws a thin line.
    virtual void line(Vec3 from, Vec3 to, const ColorA& color) = 0;
    /// Draws a dot.
    virtual void point(Vec3 at, const ColorA& color) = 0;
};

/// What a module is made with. Its group and its attributes outlive the module; this does not.
class ModuleContext {
public:
    /// Only the crowd makes these.
    ModuleContext(AgentGroup& group, std::span<detail::AttributeValues> attributes)
        : group_(group), attributes_(attributes) {}

    /// The group that the module works on.
    [[nodiscard]] AgentGroup& group() const { return group_; }
    /// The key to an attribute. Throws unless the module declared it with this type.
    template <class T>
    [[nodiscard]] Attribute<T> attribute(std::string_view name) const {
        return {find(name, kTypeOf<T>), group_.agents()};
    }

private:
    [[nodiscard]] detail::AttributeValues& find(std::string_view name, ValueType type) const;

    AgentGroup& group_;
    std::span<detail::AttributeValues> attributes_;
};

/// The base of a module. The desires run first, and then the modules in the order of the file.
class CrowdModule {
public:
    CrowdModule() = default;
    CrowdModule(const CrowdModule&) = delete;
    CrowdModule& operator=(const CrowdModule&) = delete;
    virtual ~CrowdModule() = default;

    /// Called once, before any other hook.
    virtual void initSimulation() {}
    /// Called with the agents that there are at the start, and then with each batch of new ones.
    virtual void agentsCreated(std::span<const AgentId> /*ids*/) {}
    /// Called with each batch of removed agents, while they are still in the arrays.
    virtual void agentsRemoved(std::span<const AgentId> /*ids*/) {}
    /// Called in each step, before the agents move.
    virtual void initFrame(float /*seconds*/) {}
    /// Called in each step, after they have moved.
    virtual void endFrame(float /*seconds*/) { hasEndFrame_ = false; }
    /// Called before the group is drawn, if time or an attribute has changed since the last call. It must not change
    /// the simulation, since a headless run never draws.
    virtual void preDraw() {}
    /// Called for each frame while the group has `ShowsDebug`.
    virtual void draw(DebugDraw& /*debug*/) const {}

private:
    friend class detail::CrowdGroup;
    /// Cleared by the default `endFrame`, which spares the group a search for headings written after the move.
    bool hasEndFrame_ = true;
};

/// Describes a module.
struct CrowdModuleType {
    static constexpr std::string_view kTable = "crowd module";

    std::string name;
    std::vector<AttributeType> attributes;
    Factory<CrowdModule, const ModuleContext&> factory;
};

/// Registers a module that is made by `T(context, Needs&...)`.
template <std::derived_from<CrowdModule> T, std::derived_from<Service>... Needs>
void addCrowdModule(Registry& registry, std::string name, std::vector<AttributeType> attributes = {}) {
    registry.add(CrowdModuleType{std::move(name), std::move(attributes),
                                 Factory<CrowdModule, const ModuleContext&>::of<T, Needs...>()});
}

} // namespace weft
