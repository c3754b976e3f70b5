#include "blackboard_scope.hpp"

#include "port_values.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

/// What stands between the braces, with the port's own name for `=`; nothing for a literal.
std::optional<std::string> referenceIn(std::string_view text, std::string_view port) {
    text = trim(text);
    if (text.size() < 2 || !text.starts_with('{') || !text.ends_with('}')) {
        return std::nullopt;
    }
    const std::string_view inside = trim(text.substr(1, text.size() - 2));
    return std::string(inside == "=" ? port : inside);
}

PortBinding bindLiteral(const Port& port, const std::string& text, const Location& where) {
    if (port.direction != Port::Direction::Input) {
        throw Error(where, fmt::format("{} is written by the node, so it needs an entry or a property", port.name),
                    fmt::format("write {{{}}}", excerpt(text)));
    }
    if (!port.choices.empty()) {
        const std::optional<std::size_t> choice = findChoice(port, text);
        if (!choice) {
            throw Error(where, choiceFault(port, text));
        }
        return {.source = PortBinding::Source::Literal, .literal = static_cast<std::uint32_t>(*choice)};
    }
    if (port.type == ValueType::EntityRef) {
        const std::string_view name = trim(text);
        if (name.empty()) {
            return {.source = PortBinding::Source::Literal, .literal = Entity()};
        }
        return {.source = PortBinding::Source::EntityName, .entity = std::string(name == kSelf ? "" : name)};
    }
    const ValueType type = port.type.value_or(ValueType::String);
    std::optional<Value> value = convertForPort(text, type);
    if (!value) {
        throw Error(where, textFault(port.name, type, text));
    }
    return {.source = PortBinding::Source::Literal, .literal = std::move(*value)};
}

} // namespace

PortBinding BlackboardScope::addEntry(const std::string& key, const Location& where) {
    entries_.push_back({.name = prefix_ + key, .where = where});
    return keys_[key] = {.source = PortBinding::Source::Entry,
                         .entry = static_cast<std::uint32_t>(entries_.size() - 1)};
}

PortBinding BlackboardScope::lookUp(const std::string& key, const Location& where) {
    if (key.empty() || key.find_first_of("{}") != std::string::npos) {
        throw Error(where, "between the braces there must be one key", "a port is a literal or {key}, and no mixture");
    }
    if (key.starts_with('@')) {
        return outer_ != nullptr ? outer_->lookUp(key, where) : lookUp(key.substr(1), where);
    }
    if (const auto known = keys_.find(key); known != keys_.end()) {
        return known->second;
    }
    return sharesKeys_ && !key.starts_with('_') ? outer_->lookUp(key, where) : addEntry(key, where);
}

PortBinding BlackboardScope::resolve(std::string_view reference, const Location& where) {
    const std::size_t arrow = reference.rfind("->");
    const std::size_t end = arrow != std::string_view::npos ? arrow : reference.rfind('.');
    if (end == std::string_view::npos) {
        return lookUp(std::string(reference), where);
    }
    const std::string owner(trim(reference.substr(0, end)));
    PortBinding binding{.source = PortBinding::Source::Property,
                        .property = std::string(trim(reference.substr(end + (end == arrow ? 2 : 1))))};
    if (binding.property.empty()) {
        throw Error(where, fmt::format("{{{}}} names no property", reference), "write {.Speed} or {Ball.Speed}");
    }
    if (end != arrow) {
        binding.entity = owner == kSelf ? "" : owner;
    } else if (const PortBinding holder = lookUp(owner, where); holder.source == PortBinding::Source::Entry) {
        binding.entry = holder.entry;
    } else {
        throw Error(where, fmt::format("{} stands for a property here, and -> needs an entry", owner),
                    "copy it to one with SetBlackboard");
    }
    return binding;
}

void BlackboardScope::remap(const std::string& key, const std::string& text, const Location& where) {
    if (const std::optional<std::string> reference = referenceIn(text, key)) {
        keys_[key] = outer_->resolve(*reference, where);
    } else {
        addEntry(key, where);
        entries_.back().initial = text;
    }
}

PortBinding BlackboardScope::bind(const Port& port, const std::string& text, const Location& where) {
    std::optional<std::string> reference = referenceIn(text, port.name);
    if (!reference && port.bare == Port::Bare::Literal) {
        return bindLiteral(port, text, where);
    }
    const auto namesProperty = [](std::string_view name) {
        return name.find('.') != std::string_view::npos || name.find("->") != std::string_view::npos;
    };
    // In BehaviorTree.CPP these braces would read the name from an entry, so to drop them would change the meaning.
    if (reference && port.bare != Port::Bare::Literal && !namesProperty(*reference)) {
        throw Error(where, fmt::format("{} takes a bare name", port.name), fmt::format("write {}", *reference));
    }
    if (!reference) {
        reference = (port.bare == Port::Bare::Property && !namesProperty(text) ? "." : "") + std::string(trim(text));
    }
    return resolve(*reference, where);
}

} // namespace weft::detail
