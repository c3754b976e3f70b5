// Action maps, a player's bindings and input scripts. What loads drives an ActionMapper.
#include "reader.hpp"
#include "seeds.hpp"

#include <weft/input/action_map_editor.hpp>
#include <weft/input/action_mapper.hpp>
#include <weft/input/binding_table.hpp>
#include <weft/input/input_script.hpp>
#include <weft/input/saved_bindings.hpp>
#include <weft/text/json_writer.hpp>

namespace weft::fuzz {
namespace {

const ActionMap& stageMap() {
    static const ActionMap kMap = [] {
        Diagnostics unused;
        return loadWith(ActionMap::load, filesEndingIn({"stage.actionmap"}).at(0), unused).value();
    }();
    return kMap;
}

/// Presses each control of a map twice, and then lets all go.
void pressEverything(const ActionMap& map) {
    std::vector<DeviceEvent> downs;
    std::vector<DeviceEvent> ups;
    for (const ActionEvent& event : map.events) {
        for (const Binding& binding : event.bindings) {
            for (const Control control : binding.controls) {
                if (!control.name().starts_with("MOUSE_WHEEL") && !control.name().starts_with("MOUSE_MOTION")) {
                    downs.push_back(DeviceEvent::down(control));
                    ups.push_back(DeviceEvent::up(control));
                }
            }
        }
    }
    downs.push_back({.type = DeviceEvent::Type::Wheel, .value = 1});
    downs.push_back({.type = DeviceEvent::Type::Move, .position = {30, 40}});
    ActionMapper mapper;
    mapper.activate(map);
    for (const auto& events : {downs, ups, downs, {}, ups}) {
        mapper.step(events);
        for (const ActionEvent& event : map.events) {
            require(glm::length(mapper.state(event.name).value) <= 1.001F, "no value is longer than 1");
        }
    }
}

void readActionMap(std::string_view bytes, Diagnostics& diagnostics) {
    const std::optional<ActionMap> map = loadWith(ActionMap::load, bytes, diagnostics);
    if (!map) {
        return;
    }
    static_cast<void>(toOutline([&map](StateVisitor& visitor) { map->describe(visitor); }));
    static_cast<void>(detail::bindingTable({{"input", *map, true}}));
    pressEverything(*map);
    const std::string event = map->events.empty() ? "NEW" : map->events.back().name;
    const std::string edited =
        withoutBinding({withBinding({bytes, "input"}, "ADDED", Binding::parse("KEY_F9")), "input"},
                       map->events.empty() ? "ADDED" : event, std::nullopt);
    require(loadWith(ActionMap::load, edited, diagnostics).has_value(), "an edited map can be read");
}

void readBindings(std::string_view bytes, Diagnostics& diagnostics) {
    const SavedBindings saved = SavedBindings::load({bytes, "input"}, diagnostics);
    for (const auto& [owner, changes] : saved.changes) {
        Rebinding rebinding;
        rebinding.load(stageMap(), changes, diagnostics);
        pressEverything(rebinding.map());
        Rebinding again;
        again.load(stageMap(), rebinding.changes(), diagnostics);
        require(again.map() == rebinding.map(), "a player's changes give the same map when they are saved and read");
    }
    require(diagnostics.errorCount() == 0, "every fault of a player's bindings is a warning");
    const std::string text = saved.text();
    require(SavedBindings::load({text, "saved"}, diagnostics).text() == text, "saved bindings read back");
}

void readInputScript(std::string_view bytes, Diagnostics& diagnostics) {
    ActionMapper mapper;
    mapper.activate(stageMap());
    for (const TimedEvent& timed : parseInputScript({bytes, "input"}, diagnostics)) {
        mapper.step({&timed.event, 1});
        for (const ActionEvent& event : stageMap().events) {
            require(glm::length(mapper.state(event.name).value) <= 1.001F, "no value is longer than 1");
        }
    }
}

} // namespace

std::vector<Reader> inputReaders() {
    const std::vector<std::string> code{"services/input"};
    return {
        {"actionmap", Shape::Xml, code,
         [] { return joined(filesEndingIn({".actionmap"}), examplesStarting("xml\n<ActionMap")); }, readActionMap},
        {"bindings", Shape::Xml, code,
         [] { return joined(filesEndingIn({"Bindings.xml"}), examplesStarting("xml\n<Bindings")); }, readBindings},
        {"input-script", Shape::Text, code, [] { return filesEndingIn({".input"}); }, readInputScript},
    };
}

} // namespace weft::fuzz
