#include "action_element.hpp"
#include "layout_conflicts.hpp"

#include <weft/core/names.hpp>
#include <weft/input/action_map.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/xml.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

namespace weft {
namespace {

ActionEvent readEvent(XmlReader& element) {
    ActionEvent event{.name = element.require("EventName")};
    const std::string category(trim(element.get("EventCategory").value_or("")));
    if (const auto channel = category.empty() ? Channel::named(event.name) : Channel::parse(category)) {
        event.category = *channel;
    } else {
        element.diagnostics().error(element.where("EventCategory"),
                                    wrongValueMessage("EventCategory", "a 64-bit number or a name", category));
    }
    const unsigned flags = detail::readBits(element, "EventFlags", {"RETURN_MAGNITUDE", "RETURN_VECTOR"});
    element.reportUnknownAttributes(Severity::Warning);
    for (XmlReader& child : element.children({"ActionsList", "Action"})) {
        for (XmlReader& action : child.is("Action") ? std::vector{child} : child.children({"Action"})) {
            event.bindings.push_back(detail::readBinding(action));
        }
    }
    if (event.bindings.size() > ActionMap::kMaxActions) {
        element.diagnostics().error(element.where(), fmt::format("{} has more than the limit of {} actions", event.name,
                                                                 ActionMap::kMaxActions));
    }
    const auto isVector = [](const Binding& binding) { return binding.kind != Binding::Kind::Action; };
    event.returnsVector = flags == 0 ? std::ranges::any_of(event.bindings, isVector) : (flags & 2U) != 0;
    return event;
}

/// The Event elements at any depth: tools wrap them in lists of various names.
void findEvents(const XmlElement& element, const Source& source, Diagnostics& diagnostics,
                std::vector<XmlReader>& events, bool isRoot = false) {
    const XmlReader reader(element, source.file, diagnostics);
    const auto hasName = [](const XmlAttribute& attribute) { return sameName(attribute.name, "EventName"); };
    if (std::ranges::any_of(element.attributes, hasName) || (reader.is("Event") && !isRoot)) {
        if (reader.expect("Event")) {
            events.push_back(reader);
        }
    } else if (reader.is("Action") && !isRoot) {
        diagnostics.error(reader.where(), "this <Action> is not inside an <Event> that has an EventName");
    } else {
        for (const XmlElement& child : element.children) {
            findEvents(child, source, diagnostics, events);
        }
    }
}

/// Reads the root's attributes, and says whether the rest of the file can be read.
bool readRoot(const XmlElement& root, const Source& source, Diagnostics& diagnostics, ActionMap& map) {
    XmlReader element(root, source.file, diagnostics);
    if (const auto version = element.get<std::uint32_t>("FormatVersion"); version > unsigned{ActionMap::kVersion}) {
        diagnostics.error(element.where("FormatVersion"),
                          fmt::format("this action map has version {}, and the newest that can be read is {}", *version,
                                      ActionMap::kVersion),
                          "use a newer Weft");
        return false;
    }
    map.priority = element.get<std::int32_t>("Priority").value_or(0);
    if (const auto consumes = parse<bool>(element.get("Consume").value_or(""))) {
        map.consume = *consumes ? Consume::Bound : Consume::None;
    } else {
        map.consume = static_cast<Consume>(detail::readChoice(element, "Consume", detail::kConsumeModes).value_or(0));
    }
    // Other tools put attributes of their own on the root, so only a near miss of ours is pointed out.
    for (const XmlAttribute& attribute : root.attributes) {
        const auto nearest = nearestNames(attribute.name, {"FormatVersion", "Priority", "Consume"});
        if (!nearest.empty() && !sameName(nearest.front(), attribute.name)) {
            diagnostics.warning({source.file, attribute.line},
                                fmt::format("<{}> has no attribute {}", root.name, attribute.name),
                                didYouMean(nearest));
        }
    }
    return true;
}

/// An author who tries a map on one keyboard cannot see that a key and a place are one press on another.
void warnOfLayoutConflicts(const ActionMap& map, std::span<const XmlReader> elements, Diagnostics& diagnostics) {
    const auto hasPlace = [](const ActionEvent& event) {
        return std::ranges::any_of(
            event.bindings, [](const Binding& each) { return std::ranges::any_of(each.controls, &Control::isPlace); });
    };
    if (std::ranges::none_of(map.events, hasPlace)) {
        return;
    }
    std::set<std::pair<std::size_t, unsigned>> tried;
    const auto tryPart = [&](std::size_t event, const Binding& binding, std::size_t part) {
        const Control key = binding.controls[part];
        if (!key.isKey() || !tried.emplace(key.index(), binding.modifiers.bits()).second) {
            return;
        }
        for (const detail::LayoutConflict& conflict : detail::findConflictsInAnyLayout(map, binding, part)) {
            if (!conflict.layout.empty() && conflict.slot.event != map.events[event].name) {
                diagnostics.warning(elements[event].where(),
                                    fmt::format("{} lies at {}{}, where it fires both {} and {}", key.name(),
                                                conflict.control.name(), conflict.suffix(), map.events[event].name,
                                                conflict.slot.event),
                                    std::string(detail::kLayoutConflictHint));
                return;
            }
        }
    };
    for (std::size_t event = 0; event < map.events.size(); ++event) {
        for (const Binding& binding : map.events[event].bindings) {
            for (std::size_t part = 0; part < binding.controls.size(); ++part) {
                tryPart(event, binding, part);
            }
        }
    }
}

void describeBinding(const Binding& binding, StateVisitor& visitor) {
    visitor.field("class", detail::kBindingKinds[static_cast<std::size_t>(binding.kind)]);
    detail::showValueList(visitor, "controls", binding.controls, &Control::name);
    visitor.field("flags", detail::flagsText(binding));
    visitor.field("modifiers", join(binding.modifiers.names(), "|"));
    visitor.object("options", [&] {
        for (const XmlAttribute& option : detail::optionsOf(binding)) {
            visitor.field(option.name, option.value);
        }
    });
}

void describeEvent(const ActionEvent& event, StateVisitor& visitor) {
    visitor.field("name", event.name);
    visitor.field("category", event.category.text());
    visitor.field("returns", event.returnsVector ? "vector" : "magnitude");
    detail::showObjectList(visitor, "actions", event.bindings, describeBinding);
}

} // namespace

std::optional<ActionMap> ActionMap::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const auto root = parseXml(source, diagnostics);
    ActionMap map;
    if (!root || !readRoot(*root, source, diagnostics, map)) {
        return std::nullopt;
    }
    std::vector<XmlReader> elements;
    findEvents(*root, source, diagnostics, elements, true);
    if (elements.size() > kMaxEvents) {
        diagnostics.error(elements[kMaxEvents].where(),
                          fmt::format("this map has more than the limit of {} events", kMaxEvents));
        return std::nullopt;
    }
    if (elements.empty() && !root->children.empty() && diagnostics.errorCount() == errorsBefore) {
        diagnostics.warning({source.file, root->line}, "there is no <Event> in this action map");
    }
    std::map<std::string, int> lines;
    for (XmlReader& element : elements) {
        const ActionEvent& event = map.events.emplace_back(readEvent(element));
        if (const auto [first, isNew] = lines.emplace(event.name, element.where().line); !isNew) {
            diagnostics.error(element.where(),
                              fmt::format("line {} has an event {} already", first->second, event.name),
                              "put all its actions in one <ActionsList>");
        }
    }
    if (diagnostics.errorCount() != errorsBefore) {
        return std::nullopt;
    }
    warnOfLayoutConflicts(map, elements, diagnostics);
    return map;
}

const ActionEvent* ActionMap::find(std::string_view event) const {
    const auto found = std::ranges::find(events, event, &ActionEvent::name);
    return found != events.end() ? &*found : nullptr;
}

const ActionEvent& ActionMap::at(std::string_view event) const {
    if (const ActionEvent* found = find(event)) {
        return *found;
    }
    throw Error(fmt::format("this action map has no event {}", event),
                suggest(event, detail::collectNames(events, &ActionEvent::name)));
}

void ActionMap::describe(StateVisitor& visitor) const {
    std::size_t actions = 0;
    for (const ActionEvent& event : events) {
        actions += event.bindings.size();
    }
    visitor.object("counts", [&] {
        visitor.field("events", events.size());
        visitor.field("actions", actions);
    });
    visitor.field("priority", priority);
    visitor.field("consume", detail::kConsumeModes[static_cast<std::size_t>(consume)]);
    detail::showObjectList(visitor, "events", events, describeEvent);
}

} // namespace weft
