#pragma once

#include <weft/core/value.hpp>
#include <weft/steering/agents.hpp>

#include <map>
#include <memory>

namespace weft {

/// Declares an attribute of a module.
struct AttributeType {
    std::string name;
    /// The default, which also gives the type.
    Value fallback;
    /// Whether an agent may have a value of its own.
    bool isPerAgent = false;
};

namespace detail {
/// One attribute of one running module.
struct AttributeValues {
    struct IndexedOverride {
        std::size_t index;
        Value value;
    };

    /// The overrides of living agents, by index.
    [[nodiscard]] std::span<const IndexedOverride> indexedOverrides(const Agents& agents);

    /// Its `fallback` is the group's value.
    AttributeType type;
    std::map<AgentId, Value> overrides;
    /// Cache: the result of `indexedOverrides`, and the `Agents::revision` that it is for.
    std::vector<IndexedOverride> cache;
    std::optional<std::uint64_t> cachedRevision;
    /// Each Attribute holds a weak pointer to it, to know that this still exists.
    std::shared_ptr<const void> lifetime = std::make_shared<bool>();
};

/// Throws an Error that says that an Attribute has outlived its module.
[[noreturn, gnu::cold]] void failStaleAttribute();
} // namespace detail

/// The key to one attribute of a module. It lasts as long as the module, and throws once the attribute has gone.
template <class T>
class Attribute {
public:
    /// Made by `ModuleContext::attribute`.
    Attribute(detail::AttributeValues& values, const Agents& agents)
        : values_(&values), agents_(&agents), lifetime_(values.lifetime) {}

    /// The group's value.
    [[nodiscard]] const T& value() const { return std::get<T>(values().type.fallback); }
    /// An agent's value: its own, or else the group's.
    [[nodiscard]] const T& of(AgentId agent) const {
        const auto found = values().overrides.find(agent);
        return found != values_->overrides.end() ? std::get<T>(found->second) : value();
    }
    /// Calls `body(index, value)` for each agent that has a value of its own, with no search for any.
    template <class Body>
    void forEachOverride(const Body& body) const {
        for (const auto& [index, own] : values().indexedOverrides(*agents_)) {
            body(index, std::get<T>(own));
        }
    }

private:
    [[nodiscard]] detail::AttributeValues& values() const {
        if (lifetime_.expired()) [[unlikely]] {
            detail::failStaleAttribute();
        }
        return *values_;
    }

    detail::AttributeValues* values_;
    const Agents* agents_;
    std::weak_ptr<const void> lifetime_;
};

} // namespace weft
