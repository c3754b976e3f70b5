#include "script_check.hpp"

#include "action_phases.hpp"
#include "bindings.hpp"
#include "script_class.hpp"
#include "script_file.hpp"

#include <weft/assets/reference_graph.hpp>
#include <weft/standard/script_engine.hpp>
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
                file_ = asset.file();
                add(checker.assets.loadAny(asset));
            }
        }
    }

    /// By model.
    std::map<std::string, std::vector<std::string>> properties;
    /// By behaviour, the models that have it.
    std::map<std::string, std::vector<std::string>> users;
    /// By the table and the name of a class, each file that names it; empty for a built-in model.
    std::multimap<std::pair<std::string, std::string>, std::string> named;

private:
    void add(const AnyAsset& asset) {
        if (const auto* model = asset.as<ModelFile>()) {
            addModel(model->name, model->where);
        } else if (const auto* file = asset.as<TreeFile>()) {
            std::ranges::for_each(file->trees, [this](const TreeText& tree) { addNodes(tree.root); });
        } else if (const auto* steering = asset.as<Steering>()) {
            std::ranges::for_each(steering->modules,
                                  [this](const auto& use) { named.insert({{"crowd module", use.type}, file_}); });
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
            named.insert({{"behavior", behavior.name}, file_});
        }
    }

    void addNodes(const NodeText& node) {
        named.insert({{"tree node", node.type}, file_});
        std::ranges::for_each(node.children, [this](const NodeText& child) { addNodes(child); });
    }

    Checker& checker_;
    /// The file that is being read.
    std::string file_;
};

/// A script that defines a class runs at the start, and is needed by each file that names the class.
void addScriptsInUse(const py::object& catalog, const Surroundings& surroundings, ReferenceGraph& graph) {
    for (const py::handle declared : catalog.attr("declarations").attr("values")()) {
        const std::string file = fromText(declared.attr("file"));
        graph.add({}, file, {AssetUse::Kind::AtStart});
        const auto [first, last] =
            surroundings.named.equal_range({fromText(declared.attr("table")), fromText(declared.attr("name"))});
        for (auto naming = first; naming != last; ++naming) {
            graph.add(naming->second, file, {.where = {naming->second}});
        }
    }
}

/// Adds what a script imports, lists, computes and spawns. The URNs that must match one asset are its own references.
void addUsesOf(const std::string& file, const ScriptFile& script, const py::object& check, Checker& checker) {
    const AssetWeb& web = checker.assets.web();
    auto& graph = checker.memo<ReferenceGraph>();
    const py::object outline = runtime("source", "outline_of")(toText(script.text), toText(file));
    const auto forEach = [&file](const py::object& uses, const auto& take) {
        for (const py::handle use : uses) {
            take(fromText(use[py::int_(0)]), Location{file, use[py::int_(1)].cast<int>()});
        }
    };
    forEach(outline.attr("urns")("of_many"_a = true), [&](const std::string& urn, const Location& where) {
        graph.addMatches(file, urn, where, web.resolveSome(urn, where, checker.diagnostics));
    });
    forEach(runtime("computed", "urn_patterns")(outline),
            [&](const std::string& pattern, const Location& where) { graph.addPattern(file, pattern, where, web); });
    forEach(runtime("computed", "imported_names")(outline), [&](const std::string& name, const Location& where) {
        const Urn urn{{std::string(kScriptTag), name}};
        if (name.find('*') != std::string::npos) {
            graph.addPattern(file, urn.text(), where, web);
        }
        for (const AssetInfo* module : web.resolve(urn)) {
            if (module->name == name) {
                graph.add(file, module->file(), {.where = where});
            }
        }
    });
    for (const py::handle name : check.attr("named_models")(outline)) {
        for (const std::string& model : checker.models.find(fromText(name))->files) {
            graph.add(file, model, {.where = {file}});
        }
    }
}

} // namespace

void checkScripts(Game& game, Checker& checker) {
    const Surroundings surroundings(checker);
    const PythonLock lock;
    const py::object catalog = catalogOf(checker.assets.web(), [&checker](const AssetInfo& asset) {
        return checker.assets.loadAny(asset).as<ScriptFile>();
    });
    declareClasses(game, catalog, checker.diagnostics);
    const py::object check = runtime("checks", "Check")(catalog, surroundings.properties, surroundings.users,
                                                        actionPhasesIn(checker.assets));
    reportFaults(check.attr("faults")(), checker.diagnostics);

    addScriptsInUse(catalog, surroundings, checker.memo<ReferenceGraph>());
    for (const AssetInfo* asset : checker.assets.web().resolve(Urn{{std::string(kScriptTag)}})) {
        if (const auto* script = asset->isAbsent() ? nullptr : checker.assets.loadAny(*asset).as<ScriptFile>()) {
            addUsesOf(asset->file(), *script, check, checker);
        }
    }
}

} // namespace weft::script
