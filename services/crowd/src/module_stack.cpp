#include "module_stack.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_range.hpp>
#include <weft/core/value_state.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace detail {
namespace {

AttributeValues& attributeNamed(std::span<AttributeValues> attributes, std::string_view module, std::string_view name) {
    std::vector<std::string> names;
    for (AttributeValues& values : attributes) {
        if (sameName(values.type.name, name)) {
            return values;
        }
        names.push_back(values.type.name);
    }
    throw Error(fmt::format("{} has no attribute {}", module, name), suggest(name, names));
}

/// The attributes that a use gives its module. Reports every fault, and gives nothing if there was one.
std::optional<std::vector<AttributeValues>> readAttributes(const ModuleUse& use, const Registry& registry,
                                                           Diagnostics& diagnostics) {
    const auto* type = registry.find<CrowdModuleType>(use.type);
    if (type == nullptr) {
        const std::string hint = didYouMean(nearestNames(use.type, registry.names<CrowdModuleType>()));
        diagnostics.error(use.where, fmt::format("no plugin registers the crowd module {}", use.type),
                          hint.empty() ? "name its plugin in [Game] Plugins, or its folder in WEFT_PLUGINS_PATH"
                                       : hint);
        return std::nullopt;
    }
    std::vector<AttributeValues> attributes(type->attributes.size());
    std::ranges::transform(type->attributes, attributes.begin(),
                           [](const auto& each) { return AttributeValues{each}; });
    const std::size_t errorsBefore = diagnostics.errorCount();
    for (const ModuleSetting& setting : use.settings) {
        try {
            AttributeValues& values = attributeNamed(attributes, use.type, setting.name);
            const ValueType wanted = typeOf(values.type.fallback);
            const std::optional<Value> value = parseValue(wanted, setting.text);
            if (!value) {
                throw Error(wrongValueMessage(values.type.name, expectedText(wanted), setting.text));
            }
            assignAttribute(values, *value, setting.agent);
        } catch (const Error& error) {
            diagnostics.error(setting.where, error.diagnostic().message, error.diagnostic().hint);
        }
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(attributes)) : std::nullopt;
}

} // namespace

std::span<const AttributeValues::IndexedOverride> AttributeValues::indexedOverrides(const Agents& agents) {
    if (cachedRevision != agents.revision()) {
        cachedRevision = agents.revision();
        cache.clear();
        for (const auto& [id, value] : overrides) {
            if (const auto index = agents.indexOf(id)) {
                cache.push_back({*index, value});
            }
        }
    }
    return cache;
}

void failStaleAttribute() {
    throw Error("this Attribute is empty: its module has stopped, or it has been moved from",
                "keep the key in the module, which takes a new one each time that it starts");
}

void assignAttribute(AttributeValues& values, const Value& value, std::optional<AgentId> agent) {
    const ValueType type = typeOf(values.type.fallback);
    std::optional<Value> converted = convertValue(value, type);
    if (!converted) {
        throw Error(fmt::format("{} is a {}, not a {}", values.type.name, typeName(type), typeName(typeOf(value))));
    }
    if (!isInRange(*converted)) {
        throw Error(fmt::format("{} must be finite, and a point at most 1e9 from 0", values.type.name));
    }
    if (agent && !values.type.isPerAgent) {
        throw Error(
            fmt::format("{} is the same for the whole group, so an agent cannot override it", values.type.name));
    }
    (agent ? values.overrides[*agent] : values.type.fallback) = std::move(*converted);
    if (agent) {
        values.cachedRevision.reset();
    }
}

void ModuleStack::assign(const std::vector<ModuleUse>& uses) {
    slots_.clear();
    for (const ModuleUse& use : uses) {
        slots_.push_back({use});
        slots_.back().wasTried = !read(slots_.back());
    }
}

bool ModuleStack::read(Slot& slot) {
    auto fresh = readAttributes(slot.use, context_.registry(), context_.diagnostics());
    if (!fresh) {
        return false;
    }
    // What the game has set since the last reading stays, where its type still suits.
    std::map<std::string, Value> fileValues;
    for (AttributeValues& values : *fresh) {
        fileValues[values.type.name] = values.type.fallback;
        for (AttributeValues& old : slot.attributes) {
            if (old.type.name != values.type.name || typeOf(old.type.fallback) != typeOf(values.type.fallback)) {
                continue;
            }
            if (old.type.fallback != slot.fileValues.at(old.type.name)) {
                values.type.fallback = std::move(old.type.fallback);
            }
            if (values.type.isPerAgent) {
                values.overrides = std::move(old.overrides);
            }
        }
    }
    slot.attributes = std::move(*fresh);
    slot.hasAttributes = true;
    slot.fileValues = std::move(fileValues);
    return true;
}

bool ModuleStack::start(Slot& slot, AgentGroup& group) {
    if (slot.module || slot.isFaulty) {
        return false;
    }
    const auto* type = context_.registry().find<CrowdModuleType>(slot.use.type);
    if (type == nullptr && context_.isReloading()) {
        // Reports that the new code lacks it.
        return read(slot);
    }
    const auto isRunning = [this](const std::string& service) { return context_.isRunning(service); };
    if (type == nullptr || (slot.wasTried && !std::ranges::all_of(type->factory.needs, isRunning))) {
        return false;
    }
    slot.wasTried = true;
    slot.isFaulty = !read(slot);
    if (!slot.isFaulty) {
        slot.module = type->factory.create(ModuleContext(group, slot.attributes),
                                           context_.services(type->factory.needs, "the crowd module " + type->name));
    }
    return slot.module != nullptr;
}

void ModuleStack::stop(const Departure& leaving) {
    const Registry& registry = context_.registry();
    const auto isLeaving = [&leaving](const std::string& service) { return leaving.services.contains(service); };
    for (Slot& slot : slots_) {
        const auto* type = registry.find<CrowdModuleType>(slot.use.type);
        if (type != nullptr && (leaving.plugins.contains(registry.pluginOf<CrowdModuleType>(type->name)) ||
                                std::ranges::any_of(type->factory.needs, isLeaving))) {
            slot.module.reset();
            slot.isFaulty = false;
        }
    }
}

AttributeValues& ModuleStack::attribute(std::string_view module, std::string_view name) {
    std::vector<std::string> types;
    for (Slot& slot : slots_) {
        if (slot.hasAttributes && slot.use.type == module) {
            return attributeNamed(slot.attributes, module, name);
        }
        if (slot.hasAttributes) {
            types.push_back(slot.use.type);
        }
    }
    throw Error(fmt::format("the group has no module {}", module), suggest(module, types));
}

void ModuleStack::eraseOverrides(std::span<const AgentId> ids) {
    for (Slot& slot : slots_) {
        for (AttributeValues& values : slot.attributes) {
            for (const AgentId id : ids) {
                values.overrides.erase(id);
            }
        }
    }
}

void ModuleStack::indexOverrides(const Agents& agents) {
    for (Slot& slot : slots_) {
        for (AttributeValues& values : slot.attributes) {
            static_cast<void>(values.indexedOverrides(agents));
        }
    }
}

void ModuleStack::hash(StateVisitor& visitor) const {
    for (const Slot& slot : slots_) {
        for (const AttributeValues& values : slot.attributes) {
            visitValue(visitor, values.type.name, values.type.fallback);
            for (const auto& [id, value] : values.overrides) {
                visitor.field(values.type.name, id);
                visitValue(visitor, {}, value);
            }
        }
    }
}

void checkSteering(const Steering& steering, Checker& checker) {
    for (const Desire& desire : steering.desires) {
        if (!desire.group.empty()) {
            checker.mentions.push_back({.name = desire.group, .where = desire.where, .model = "AgentGroup"});
        }
        for (const EntityCurve& curve : desire.entityCurves) {
            checker.mentions.push_back({.name = curve.entity, .where = curve.where, .property = "Points"});
        }
        for (const PointTarget& point : desire.points) {
            if (!point.entity.empty()) {
                checker.mentions.push_back({.name = point.entity, .where = point.where, .property = "Position"});
            }
        }
    }
    for (const ModuleUse& use : steering.modules) {
        static_cast<void>(readAttributes(use, checker.registry, checker.diagnostics));
    }
}

} // namespace detail

detail::AttributeValues& ModuleContext::find(std::string_view name, ValueType type) const {
    detail::AttributeValues& values = detail::attributeNamed(attributes_, "the module", name);
    if (const ValueType declared = typeOf(values.type.fallback); declared != type) {
        throw Error(fmt::format("{} is declared as a {}, not a {}", name, typeName(declared), typeName(type)));
    }
    return values;
}

} // namespace weft
