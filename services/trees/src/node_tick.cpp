#include "port_values.hpp"
#include "tree_program.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_range.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

using detail::PortBinding;
using detail::PortFault;
using detail::TreeCursor;

Entity entityNamed(std::string_view name, const TreeCursor& cursor) {
    return name.empty() ? cursor.entity : cursor.program->world.find(name);
}

/// An entity may come later or have gone, so an unknown name gets one warning, and only if it is near another.
Entity literalEntity(const PortBinding& binding, const TreeCursor& cursor) {
    const World& world = cursor.program->world;
    const Entity found = entityNamed(binding.entity, cursor);
    if (!found && !std::exchange(binding.wasNameChecked, true)) {
        if (const std::string hint = world.suggestFor(binding.entity); !hint.empty()) {
            world.context().diagnostics().warning(binding.where, fmt::format("no entity is named {}", binding.entity),
                                                  hint);
        }
    }
    return found;
}

/// `value` as a type, or a PortFault. The message leaves the value out, so that a crowd reports it once.
Value convertForBinding(const PortBinding& binding, const Value& value, std::optional<ValueType> type,
                        const TreeCursor& cursor) {
    const auto* text = std::get_if<std::string>(&value);
    if (text != nullptr && type == ValueType::EntityRef) {
        const std::string_view name = trim(*text);
        return name.empty() ? Entity() : entityNamed(name == detail::kSelf ? "" : name, cursor);
    }
    const ValueType wanted = type.value_or(typeOf(value));
    std::optional<Value> converted = isAssoc(wanted) ? std::nullopt : detail::convertForPort(value, wanted);
    if (!converted) {
        throw PortFault(Severity::Error, binding.where,
                        text != nullptr ? detail::textFault(binding.port->name, wanted, *text)
                                        : fmt::format("{} cannot take this {} as a {}", binding.port->name,
                                                      typeName(typeOf(value)), typeName(wanted)));
    }
    return std::move(*converted);
}

Value entryFor(const PortBinding& binding, const TreeCursor& cursor) {
    std::optional<Value> value = cursor.program->entry(binding.entry, cursor);
    if (!value) {
        throw PortFault(Severity::Warning, binding.where,
                        fmt::format("the entry {} is still empty, so the node fails",
                                    cursor.program->plan().entries[binding.entry].name));
    }
    return std::move(*value);
}

Entity ownerFor(const PortBinding& binding, const TreeCursor& cursor) {
    const Entity owner =
        binding.entry == PortBinding::kNone
            ? entityNamed(binding.entity, cursor)
            : std::get<Entity>(convertForBinding(binding, entryFor(binding, cursor), ValueType::EntityRef, cursor));
    if (!cursor.program->world.isAlive(owner)) {
        throw PortFault(
            Severity::Warning, binding.where,
            fmt::format("the entity whose {} is wanted does not exist, so the node fails", binding.property));
    }
    return owner;
}

Value propertyFor(const PortBinding& binding, Entity owner, const World& world) {
    if (binding.column != nullptr && binding.column->has(owner)) {
        return binding.column->get(owner.index);
    }
    try {
        return world.get(owner, binding.property);
    } catch (const Error& error) {
        throw PortFault(Severity::Error, binding.where,
                        fmt::format("the model {} has no property {}{}{}", world.modelOf(owner), binding.property,
                                    error.diagnostic().hint.empty() ? "" : "; ", error.diagnostic().hint));
    }
}

const detail::LiveNode& childOf(const detail::LiveNode& node, std::size_t child) {
    if (child >= node.children.size()) {
        throw Error(fmt::format("there is no child {} among {}, which count from 0", child, node.children.size()));
    }
    return *node.children[child];
}

} // namespace

std::uint32_t NodeTick::number() const {
    return node_.plan->number;
}

const Location& NodeTick::where() const {
    return node_.plan->where;
}

std::uint64_t NodeTick::after(double seconds) const {
    // As a float, 0.1 is a little more than a tenth, and must still be 6 steps of 60.
    constexpr double kRounding = 1 - 1e-7;
    const double steps = std::ceil(seconds * cursor_.program->stepRate * kRounding);
    return now() + (steps > 0 ? static_cast<std::uint64_t>(std::min(steps, 0x1p62)) : 0);
}

float NodeTick::stepSeconds() const {
    return cursor_.program->world.context().stepSeconds();
}

std::size_t NodeTick::get(const ChoicePort& port) const {
    const PortBinding& binding = bindingOf(port);
    if (binding.source == Source::Literal) {
        return std::get<std::uint32_t>(binding.literal);
    }
    const auto word = read<std::string>(binding);
    const std::optional<std::size_t> choice = detail::findChoice(port, word);
    if (!choice) {
        throw PortFault(Severity::Error, binding.where, detail::choiceFault(port, word));
    }
    return *choice;
}

Value NodeTick::get(const InputPort<Value>& port, ValueType type) const {
    return readValue(bindingOf(port), type);
}

bool NodeTick::has(const Port& port) const {
    const PortBinding& binding = bindingOf(port);
    return binding.source == Source::Entry ? cursor_.at<bool>(binding.isSetOffset) : binding.source != Source::None;
}

Value NodeTick::readValue(const PortBinding& binding, std::optional<ValueType> type) const {
    switch (binding.source) {
    case Source::EntityName:
        return literalEntity(binding, cursor_);
    case Source::Entry:
        return convertForBinding(binding, entryFor(binding, cursor_), type, cursor_);
    case Source::Property:
        return convertForBinding(binding, propertyFor(binding, ownerFor(binding, cursor_), cursor_.program->world),
                                 type, cursor_);
    default:
        return convertForBinding(binding, binding.literal, type, cursor_);
    }
}

void NodeTick::writeValue(const PortBinding& binding, const Value& value) const {
    detail::TreeProgram& program = *cursor_.program;
    if (binding.source == Source::Entry) {
        std::optional<ValueType> type = program.plan().entries[binding.entry].type;
        if (const auto held = type ? std::nullopt : program.entry(binding.entry, cursor_);
            held && typeOf(value) == ValueType::String) {
            // An entry that no port gives a type takes text as the type of what it holds, where the text is one.
            type = detail::convertForPort(value, typeOf(*held)) ? std::optional(typeOf(*held)) : std::nullopt;
        }
        program.setEntry(binding.entry, cursor_, convertForBinding(binding, value, type, cursor_));
    } else {
        const Entity owner = ownerFor(binding, cursor_);
        const ValueType type = typeOf(propertyFor(binding, owner, program.world));
        const Value converted = convertForBinding(binding, value, type, cursor_);
        if (!isInRange(converted)) {
            throw PortFault(Severity::Error, binding.where,
                            fmt::format("the value for {} is not finite, or too far from 0", binding.property));
        }
        try {
            program.world.set(owner, binding.property, converted);
        } catch (const Error& refusal) {
            throw PortFault(Severity::Error, binding.where, refusal.diagnostic().message);
        }
    }
}

NodeStatus NodeTick::tickChild(std::size_t child) const {
    if (cursor_.isHalting) {
        throw Error("a child cannot be ticked during a halt");
    }
    const detail::LiveNode& node = childOf(node_, child);
    return node.run(node, cursor_).status;
}

void NodeTick::haltChild(std::size_t child) const {
    if (isChildRunning(child)) {
        cursor_.program->halt(*node_.children[child], cursor_);
    }
}

bool NodeTick::isChildRunning(std::size_t child) const {
    return cursor_.at<bool>(childOf(node_, child).isRunningOffset);
}

bool& NodeTick::childFlag(std::size_t child) const {
    if (node_.plan->type->kind != NodeKind::Control || child >= childCount()) {
        throw Error("only the children of a Control have flags");
    }
    return cursor_.at<bool>(static_cast<std::uint32_t>(node_.stateOffset + node_.stateSize - childCount() + child));
}

NodeStatus NodeTick::fail(const std::string& message, const std::string& hint) const {
    cursor_.program->world.context().diagnostics().error(node_.plan->where,
                                                         fmt::format("{}: {}", node_.plan->type->name, message), hint);
    return NodeStatus::Failure;
}

void NodeTick::failUndeclared(const Port& port) {
    throw Error(fmt::format("the port {} is not in kPorts", port.name));
}

} // namespace weft
