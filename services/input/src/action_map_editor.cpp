#include "action_element.hpp"
#include "xml_layout.hpp"

#include <weft/core/names.hpp>
#include <weft/input/action_map_editor.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

using detail::PlacedElement;
using detail::XmlLayout;

/// An element, and the one around it; that is null for the root.
struct Nested {
    const PlacedElement* element;
    const PlacedElement* parent;
};

template <class Test>
void collectElements(Nested from, const Test& test, std::vector<Nested>& found) {
    if (test(from)) {
        found.push_back(from);
        return;
    }
    for (const PlacedElement& child : from.element->children) {
        collectElements({&child, from.element}, test, found);
    }
}

/// In the order of ActionMap::events.
std::vector<Nested> eventElements(const XmlLayout& layout) {
    std::vector<Nested> events;
    const auto isName = [](const XmlAttribute& attribute) { return sameName(attribute.name, "EventName"); };
    const auto isEvent = [&](Nested each) { return std::ranges::any_of(each.element->element->attributes, isName); };
    collectElements({&layout.root(), nullptr}, isEvent, events);
    return events;
}

std::vector<Nested> elementsNamed(std::string_view name, Nested event) {
    std::vector<Nested> found;
    collectElements(event, [name](Nested each) { return sameName(each.element->element->name, name); }, found);
    return found;
}

ActionMap loadForEditing(const Source& source) {
    Diagnostics diagnostics;
    if (std::optional<ActionMap> map = ActionMap::load(source, diagnostics)) {
        return std::move(*map);
    }
    const Diagnostic& fault = *diagnostics.firstError();
    throw Error(fault.where, "the file was not changed: " + fault.message, fault.hint);
}

/// An event that differs only in letter case is meant, and not a second one.
std::size_t eventPlace(const ActionMap& map, std::string_view name) {
    auto found = std::ranges::find(map.events, name, &ActionEvent::name);
    if (found == map.events.end()) {
        found = std::ranges::find_if(map.events, [name](const ActionEvent& each) { return sameName(each.name, name); });
    }
    return static_cast<std::size_t>(found - map.events.begin());
}

std::string verified(std::string bytes, const std::string& file, const ActionMap& meant) {
    const auto isSame = [](const ActionEvent& a, const ActionEvent& b) {
        return a.name == b.name && a.bindings == b.bindings;
    };
    if (!std::ranges::equal(loadForEditing({bytes, file}).events, meant.events, isSame)) {
        throw Error({file}, "the file was not changed: its layout does not allow this edit",
                    "make it in a text editor");
    }
    return bytes;
}

std::string withEvent(const Source& source, std::string_view name, const Binding& binding) {
    const XmlLayout layout(source);
    const std::vector<Nested> events = eventElements(layout);
    if (!events.empty() && events.back().parent == nullptr) {
        return withEvent({layout.withRootIn("ActionMap"), source.file}, name, binding);
    }
    const char* returns = binding.kind == Binding::Kind::Action ? "RETURN_MAGNITUDE" : "RETURN_VECTOR";
    return layout.withAppended(events.empty() ? layout.root() : *events.back().parent,
                               {{fmt::format(R"(<Event EventName={} EventFlags="{}">)", quoteXml(name), returns)},
                                {"<ActionsList>", 1},
                                {detail::actionElement(binding), 2},
                                {"</ActionsList>", 1},
                                {"</Event>"}});
}

std::string withAction(const Source& source, std::size_t place, const Binding& binding) {
    const XmlLayout layout(source);
    const Nested event = eventElements(layout).at(place);
    const std::string action = detail::actionElement(binding);
    if (const std::vector<Nested> actions = elementsNamed("Action", event); !actions.empty()) {
        return layout.withAppended(*actions.back().parent, {{action}});
    }
    if (const std::vector<Nested> lists = elementsNamed("ActionsList", event); !lists.empty()) {
        return layout.withAppended(*lists.back().element, {{action}});
    }
    return layout.withAppended(*event.element, {{"<ActionsList>"}, {action, 1}, {"</ActionsList>"}});
}

} // namespace

std::string emptyActionMap() {
    return fmt::format("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<ActionMap FormatVersion=\"{}\">\n</ActionMap>\n",
                       ActionMap::kVersion);
}

std::string withBinding(const Source& source, std::string_view event, Binding binding) {
    event = trim(event);
    if (event.empty()) {
        throw Error("an event needs a name");
    }
    ActionMap map = loadForEditing(source);
    const std::size_t place = eventPlace(map, event);
    if (place == map.events.size()) {
        map.events.push_back({.name = std::string(event), .bindings = {binding}});
        return verified(withEvent(source, event, binding), source.file, map);
    }
    std::vector<Binding>& bindings = map.events[place].bindings;
    if (std::ranges::find(bindings, binding.text(), &Binding::text) != bindings.end()) {
        return std::string(source.bytes);
    }
    binding.flags = bindings.empty() ? binding.flags : bindings.front().flags;
    bindings.push_back(binding);
    return verified(withAction(source, place, binding), source.file, map);
}

std::string withoutBinding(const Source& source, std::string_view event, const std::optional<Binding>& binding) {
    ActionMap map = loadForEditing(source);
    const std::size_t place = eventPlace(map, trim(event));
    std::vector<std::string> names;
    if (place == map.events.size()) {
        std::ranges::transform(map.events, std::back_inserter(names), &ActionEvent::name);
        throw Error({source.file}, fmt::format("this action map has no event {}", event), suggest(event, names));
    }
    std::vector<Binding>& bindings = map.events[place].bindings;
    std::ranges::transform(bindings, std::back_inserter(names), &Binding::text);
    if (binding && std::ranges::find(names, binding->text()) == names.end()) {
        throw Error({source.file}, fmt::format("{} is not bound to {}", event, binding->text()),
                    names.empty() ? "it has no bindings" : "it is bound to " + join(names, " and "));
    }
    std::string bytes(source.bytes);
    for (std::size_t index = names.size(); index-- > 0;) {
        if (!binding || names[index] == binding->text()) {
            const XmlLayout layout({bytes, source.file});
            bytes = layout.without(*elementsNamed("Action", eventElements(layout).at(place)).at(index).element);
            bindings.erase(bindings.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    return verified(std::move(bytes), source.file, map);
}

} // namespace weft
