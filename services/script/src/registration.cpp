#include "registration.hpp"

#include "script_class.hpp"
#include "scripts.hpp"

#include <weft/standard/script_engine.hpp>
#include <weft/world/checks.hpp>

namespace weft::script {
namespace {

/// The services that a script may use at any time. Those that the game has start before Scripts, and stop after it.
constexpr std::array kScriptedServices{"Assets",   "Audio",    "Cameras",  "Collision",  "Crowd",
                                       "Graphics", "Input",    "Motion",   "Navigation", "Particles",
                                       "Sprites",  "Thinkers", "Tilemaps", "World"};

/// What an export carries: the standard library, the packages that scripts import, and `packages`.
std::vector<RuntimeFile> pythonFiles(const AssetWeb& web, const std::vector<std::string>& packages) {
    const PythonLock lock;
    std::vector<RuntimeFile> files;
    try {
        for (const py::handle file : runtime("bundling", "carried_files")(quietCatalogOf(web), packages)) {
            const py::object code = file.attr("code");
            files.push_back({std::string(kCarriedHome) + '/' + fromText(file.attr("name")),
                             fromText(file.attr("source")),
                             code.is_none() ? std::nullopt : std::optional(code.cast<std::string>())});
        }
    } catch (const py::error_already_set& error) {
        throw Error(fromText(py::str(error.value())));
    }
    return files;
}

} // namespace

void registerScripts(Registry& registry) {
    const auto known = std::make_shared<Game*>();
    const auto game = [known]() -> Game& {
        return *known != nullptr ? **known
                                 : throw Error("scripts need the standard plugins", "call addStandardPlugins");
    };
    const auto declare = [known](Game& prepared, const AssetWeb& web) {
        *known = &prepared;
        const PythonLock lock;
        // The run, or `weft check`, reports the same faults later.
        Diagnostics ignored;
        declareClasses(prepared, quietCatalogOf(web), ignored);
    };
    registry.add(ScriptEngine{std::string(kScriptTag), declare, pythonFiles});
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
