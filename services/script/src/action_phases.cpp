#include "action_phases.hpp"

#include <weft/input/action_map.hpp>

namespace weft::script {
namespace {

std::vector<ActionEvent> eventsOfMap(const AssetInfo& asset) {
    // Whoever uses the map reports its faults.
    Diagnostics ignored;
    try {
        return ActionMap::load({asset.read(), asset.file()}, ignored).value_or(ActionMap()).events;
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::map<std::string, unsigned> actionPhasesIn(const AssetLibrary& assets) {
    std::map<std::string, unsigned> phases;
    for (const std::string& tag : assets.tagsOfKind(ActionMap::kAssetKind)) {
        for (const AssetInfo* asset : assets.web().resolve(Urn{{tag}})) {
            for (const ActionEvent& event : eventsOfMap(*asset)) {
                // What a player binds to an event with no action has the default flags.
                unsigned& flags = phases[event.name] |= event.bindings.empty() ? Binding().flags : 0;
                for (const Binding& binding : event.bindings) {
                    flags |= binding.flags;
                }
            }
        }
    }
    return phases;
}

} // namespace weft::script
