#include "action_element.hpp"

#include <weft/core/names.hpp>
#include <weft/input/action_map_editor.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/xml_editor.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

using detail::XmlEditor;
using Elements = std::vector<const XmlEditor::Element*>;

/// The outermost elements at or below `top` that pass a test.
template <class Test>
Elements findElements(const XmlEditor::Element& top, const Test& test) {
    if (test(top)) {
        return {&top};
    }
    Elements found;
    for (const XmlEditor::Element* child : top.children) {
        std::ranges::copy(findElements(*child, test), std::back_inserter(found));
    }
    return found;
}

/// The `<Event>` elements, in the order of ActionMap::events.
Elements eventElements(const XmlEditor& editor) {
    return findElements(editor.elements().at(0), [](const auto& each) { return each.find("EventName") != nullptr; });
}

Elements elementsNamed(std::string_view name, const XmlEditor::Element& event) {
    return findElements(event, [name](const auto& each) { return sameName(each.name, name); });
}

ActionMap loadForEditing(const Source& source) {
    Diagnostics diagnostics;
    if (std::optional<ActionMap> map = ActionMap::load(source, diagnostics)) {
        return std::move(*map);
    }
    const Diagnostic& fault = *diagnostics.firstError();
    throw Error(fault.where, "the file was not changed: " + fault.message, fault.hint);
}

/// The index of the event with this name, in any letter case, or else the number of events.
std::size_t indexOfEvent(const ActionMap& map, std::string_view name) {
    auto found = std::ranges::find(map.events, name, &ActionEvent::name);
    if (found == map.events.end()) {
        found = std::ranges::find_if(map.events, [name](const ActionEvent& each) { return sameName(each.name, name); });
    }
    return static_cast<std::size_t>(found - map.events.begin());
}

std::string verified(std::string bytes, const std::string& file, const ActionMap& expected) {
    const auto isSame = [](const ActionEvent& a, const ActionEvent& b) {
        return a.name == b.name && a.bindings == b.bindings;
    };
    if (!std::ranges::equal(loadForEditing({bytes, file}).events, expected.events, isSame)) {
        throw Error({file}, "the file was not changed: its layout does not allow this edit",
                    "make it in a text editor");
    }
    return bytes;
}

std::string withEvent(const Source& source, std::string_view name, const Binding& binding) {
    XmlEditor editor(source);
    const Elements events = eventElements(editor);
    if (!events.empty() && events.back()->parent == nullptr) {
        editor.wrapRoot("ActionMap");
        return withEvent({editor.bytes(), source.file}, name, binding);
    }
    XmlWriter xml;
    xml.open("Event").attribute("EventName", name);
    xml.attribute("EventFlags", binding.kind == Binding::Kind::Action ? "RETURN_MAGNITUDE" : "RETURN_VECTOR");
    detail::writeBinding(binding, xml.open("ActionsList"));
    editor.append(events.empty() ? editor.elements().front() : *events.back()->parent, xml.finish());
    return editor.bytes();
}

std::string withAction(const Source& source, std::size_t event, const Binding& binding) {
    XmlEditor editor(source);
    const XmlEditor::Element* parent = eventElements(editor).at(event);
    XmlWriter xml;
    if (const Elements actions = elementsNamed("Action", *parent); !actions.empty()) {
        parent = actions.back()->parent;
    } else if (const Elements lists = elementsNamed("ActionsList", *parent); !lists.empty()) {
        parent = lists.back();
    } else {
        xml.open("ActionsList");
    }
    detail::writeBinding(binding, xml);
    editor.append(*parent, xml.finish());
    return editor.bytes();
}

} // namespace

std::string emptyActionMap() {
    return XmlWriter()
        .declaration()
        .open("ActionMap")
        .attribute("FormatVersion", std::to_string(ActionMap::kVersion))
        .finish();
}

std::string withBinding(const Source& source, std::string_view event, Binding binding) {
    event = trim(event);
    if (event.empty()) {
        throw Error("an event needs a name");
    }
    ActionMap map = loadForEditing(source);
    const std::size_t eventIndex = indexOfEvent(map, event);
    if (eventIndex == map.events.size()) {
        map.events.push_back({.name = std::string(event), .bindings = {binding}});
        return verified(withEvent(source, event, binding), source.file, map);
    }
    std::vector<Binding>& bindings = map.events[eventIndex].bindings;
    if (std::ranges::find(bindings, binding.text(), &Binding::text) != bindings.end()) {
        return std::string(source.bytes);
    }
    binding.flags = bindings.empty() ? binding.flags : bindings.front().flags;
    bindings.push_back(binding);
    return verified(withAction(source, eventIndex, binding), source.file, map);
}

std::string withoutBinding(const Source& source, std::string_view event, const std::optional<Binding>& binding) {
    ActionMap map = loadForEditing(source);
    const std::size_t eventIndex = indexOfEvent(map, trim(event));
    if (eventIndex == map.events.size()) {
        throw Error({source.file}, fmt::format("this action map has no event {}", event),
                    suggest(event, detail::collectNames(map.events, &ActionEvent::name)));
    }
    std::vector<Binding>& bindings = map.events[eventIndex].bindings;
    const std::vector<std::string> names = detail::collectNames(bindings, &Binding::text);
    if (binding && std::ranges::find(names, binding->text()) == names.end()) {
        throw Error({source.file}, fmt::format("{} is not bound to {}", event, binding->text()),
                    names.empty() ? "it has no bindings" : "it is bound to " + join(names, " and "));
    }
    std::string bytes(source.bytes);
    for (std::size_t index = names.size(); index-- > 0;) {
        if (!binding || names[index] == binding->text()) {
            XmlEditor editor({bytes, source.file});
            editor.remove(*elementsNamed("Action", *eventElements(editor).at(eventIndex)).at(index));
            bytes = editor.bytes();
            bindings.erase(bindings.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    return verified(std::move(bytes), source.file, map);
}

} // namespace weft
