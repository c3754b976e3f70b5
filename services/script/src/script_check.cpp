
#include "bindings.hpp"
#include "script_class.hpp"
#include "script_file.hpp"

#include <weft/assets/reference_graph.hpp>
#include <weft/standard/script_engine.hpp>
#include <weft/steering/steering.hpp>
#include <weft/trees/tree_file.hpp>

namespace weft::script {
namespace {

/// What a game's models, trees and steering files say that the check of its scripts needs.
class DataFileIndex {
public:
    explicit DataFileIndex(Checker& checker) : checker_(checker) {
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

    /// The names of each model's properties.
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
void addScriptsInUse(const py::object& catalog, const DataFileIndex& dataFiles, ReferenceGraph& graph) {
    for (const py::handle declared : catalog.attr("declarations").attr("values")()) {
        const std::string file = fromText(declared.attr("file"));
        graph.add({}, file, {AssetUse::Kind::AtStart});
        const auto [first, last] =
            dataFiles.named.equal_range({fromText(declared.attr("table")), fromText(declared.attr("name"))});
        for (auto naming = first; naming != last; ++naming) {
            graph.add(naming->second, file, {.where = {naming->second}});
        }
    }
}

/// Adds to the graph what a script imports, lists, computes and spawns. URNs that must match one asset are left out,
/// since `ScriptFile::references` gives those.
void addUsesOf(const std::string& file, const ScriptFile& script, const py::object& check, Checker& checker) {
    const AssetWeb& web = checker.assets.web();
    auto& graph = checker.memo<ReferenceGraph>();
    const py::object outline = runtime("source", "outline_of")(toText(script.text), toText(file));
    for (const AssetReference& use : referencesFrom(outline.attr("urns")("of_many"_a = true), file)) {
        graph.addMatches(file, use.urn, use.where, web.resolveSome(use.urn, use.where, checker.diagnostics));
    }
    for (const AssetReference& use : referencesFrom(runtime("computed_names", "urn_patterns")(outline), file)) {
        graph.addPattern(file, use.urn, use.where, web);
    }
    for (const auto& [name, where, noFile, mayBeMissing] :
         referencesFrom(runtime("computed_names", "imported_names")(outline), file)) {
        const Urn urn{{std::string(kScriptTag), name}};
        if (name.find('*') != std::string::npos) {
            graph.addPattern(file, urn.text(), where, web);
        }
        for (const AssetInfo* module : web.resolve(urn)) {
            if (module->name == name) {
                graph.add(file, module->file(), {.where = where});
            }
        }
    }
    for (const py::handle name : check.attr("named_models")(outline)) {
        for (const std::string& model : checker.models.find(fromText(name))->files) {
            graph.add(file, model, {.where = {file}});
        }
    }
}

} // namespace

void checkScripts(Game& game, Checker& checker) {
    const DataFileIndex dataFiles(checker);
    const PythonLock lock;
    const py::object catalog = catalogOf(checker.assets.web(), [&checker](const AssetInfo& asset) {
        return checker.assets.loadAny(asset).as<ScriptFile>();
    });
    // The inspector checks a running game, which must gain a class only when it reloads the script.
    declareClasses(game, catalog, checker.diagnostics, /*isDryRun=*/true);
    const py::object check =
        runtime("checks", "Check")(catalog, dataFiles.properties, dataFiles.users, actionPhasesIn(checker.assets));
    reportFaults(check.attr("faults")(), checker.diagnostics);

    addScriptsInUse(catalog, dataFiles, checker.memo<ReferenceGraph>());
    for (const AssetInfo* asset : checker.assets.web().resolve(Urn{{std::string(kScriptTag)}})) {
        if (const auto* script = asset->isAbsent() ? nullptr : checker.assets.loadAny(*asset).as<ScriptFile>()) {
            addUsesOf(asset->file(), *script, check, checker);
        }
    }
}

} // namespace weft::script
