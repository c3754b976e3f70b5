#include "registration.hpp"

#include "python_files.hpp"
#include "script_check.hpp"
#include "script_class.hpp"
#include "scripts.hpp"

#include <weft/standard/script_engine.hpp>
#include <weft/world/checks.hpp>

namespace weft::script {
namespace {

/// A script may use any of these from its first line to its last, so those that the game has start before it.
constexpr std::array kScriptedServices{"Assets",   "Audio",    "Cameras",  "Collision",  "Crowd",
                                       "Graphics", "Input",    "Motion",   "Navigation", "Particles",
                                       "Sprites",  "Thinkers", "Tilemaps", "World"};

/// The run, or the check, reports the faults.
void declareQuietly(Game& game, const AssetWeb& web) {
    const PythonLock lock;
    Diagnostics ignored;
    declareClasses(game, quietCatalogOf(web), ignored);
}

} // namespace

void registerScripts(Registry& registry) {
    const auto known = std::make_shared<Game*>();
    const auto game = [known]() -> Game& {
        return *known != nullptr ? **known
                                 : throw Error("scripts need the standard plugins", "call addStandardPlugins");
    };
    registry.add(ScriptEngine{std::string(kScriptTag),
                              [known](Game& prepared, const AssetWeb& web) {
                                  *known = &prepared;
                                  declareQuietly(prepared, web);
                              },
                              pythonFiles});
    registry.add(AssetType::of(std::string(kScriptTag), ScriptFile::load));
    registry.add(GameCheck{"scripts", [game](Checker& checker) {
                               checkScripts(game(), checker);
                               return std::vector<std::string>();
                           }});

    std::vector<std::string> needs;
    std::ranges::copy_if(kScriptedServices, std::back_inserter(needs),
                         [&registry](const char* name) { return registry.find<ServiceType>(name) != nullptr; });
    const auto create = [game](Context& context, std::span<Service* const> /*needed*/) {
        return std::make_unique<Scripts>(context, game());
    };
    registry.add(ServiceType{std::string(Scripts::kName), {std::move(needs), create}});
}

} // namespace weft::script
