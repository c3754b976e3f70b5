#include "script_check.hpp"

#include "bindings.hpp"
#include "script_class.hpp"
#include "script_file.hpp"

#include <weft/input/action_map.hpp>
#include <weft/steering/steering.hpp>
#include <weft/trees/tree_file.hpp>

namespace weft::script {
namespace {

/// What a game's other files hold that concerns its scripts.
class Surroundings {
public:
    explicit Surroundings(Checker& checker) : checker_(checker) {
        for (const std::string& name : checker.registry.names<BuiltInModel>()) {
            addModel(name, {});
        }
        for (const AssetInfo& asset : checker.assets.web().assets()) {
            if (!asset.isAbsent()) {
                add(checker.assets.loadAny(asset));
            }
        }
    }

    /// By model.
    std::map<std::string, std::vector<std::string>> properties;
    /// By behaviour, the models that have it.
    std::map<std::string, std::vector<std::string>> users;
    std::vector<std::string> actions;
    /// The table and the name of each class that is named.
    std::set<std::pair<std::string, std::string>> named;

private:
    void add(const AnyAsset& asset) {
        if (const auto* model = asset.as<ModelFile>()) {
            addModel(model->name, model->where);
        } else if (const auto* map = asset.as<ActionMap>()) {
            std::ranges::transform(map->events, std::back_inserter(actions), &ActionEvent::name);
        } else if (const auto* file = asset.as<TreeFile>()) {
            std::ranges::for_each(file->trees, [this](const TreeText& tree) { addNodes(tree.root); });
        } else if (const auto* steering = asset.as<Steering>()) {
            std::ranges::for_each(steering->modules,
                                  [this](const auto& use) { named.emplace("crowd module", use.type); });
        }
    }

    void addModel(const std::string& name, const Location& where) {
        const std::shared_ptr<const Model> model = checker_.models.find(name, where);
        if (!model) {
            return;
        }
        std::ranges::transform(model->properties, std::back_inserter(properties[name]), &AuthoredValue::name);
        for (const NameUse& behavior : model->behaviors) {
            users[behavior.name].push_back(name);
            named.emplace("behavior", behavior.name);
        }
    }

    void addNodes(const NodeText& node) {
        named.emplace("tree node", node.type);
        std::ranges::for_each(node.children, [this](const NodeText& child) { addNodes(child); });
    }

    Checker& checker_;
};

void addScriptsInUse(const py::object& catalog, const Surroundings& surroundings, std::vector<std::string>& used) {
    py::list modules;
    for (const auto& key : surroundings.named) {
        if (const py::object declared = catalog.attr("declarations").attr("get")(key); !declared.is_none()) {
            modules.append(declared.attr("module"));
        }
    }
    for (const py::handle module : catalog.attr("with_imports")(modules)) {
        used.push_back(fromText(catalog.attr("sources")[module].attr("file")));
    }
}

/// Follows the URNs that may match many assets. The others are the script's own references.
void addListedAssets(const py::object& catalog, Checker& checker, std::vector<std::string>& used) {
    for (const py::handle module : catalog.attr("outlines")) {
        const std::string file = fromText(catalog.attr("sources")[module].attr("file"));
        for (const py::handle use : catalog.attr("outlines")[module].attr("urns")("of_many"_a = true)) {
            const Location where{file, use[py::int_(1)].cast<int>()};
            const auto matches =
                checker.assets.web().resolveSome(fromText(use[py::int_(0)]), where, checker.diagnostics);
            std::ranges::transform(matches, std::back_inserter(used), &AssetInfo::file);
        }
    }
}

} // namespace

std::vector<std::string> checkScripts(Game& game, Checker& checker) {
    const Surroundings surroundings(checker);
    const PythonLock lock;
    const py::object catalog = catalogOf(checker.assets.web(), [&checker](const AssetInfo& asset) {
        return checker.assets.loadAny(asset).as<ScriptFile>();
    });
    declareClasses(game, catalog, checker.diagnostics);
    const py::object check =
        runtime("checks", "Check")(catalog, surroundings.properties, surroundings.users, surroundings.actions);
    reportFaults(check.attr("faults")(), checker.diagnostics);

    std::vector<std::string> used;
    addScriptsInUse(catalog, surroundings, used);
    addListedAssets(catalog, checker, used);
    for (const py::handle name : check.attr("named_models")()) {
        std::ranges::copy(checker.models.find(fromText(name))->files, std::back_inserter(used));
    }
    return used;
}

} // namespace weft::script
