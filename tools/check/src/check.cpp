#include "name_checks.hpp"

#include <weft/assets/assets.hpp>
#include <weft/assets/path_reference.hpp>
#include <weft/check/incremental_check.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/host/preparation.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/world/checks.hpp>
#include <weft/world/world_format.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft {
namespace {

bool hasTag(const AssetInfo& asset, std::string_view tag) {
    return std::ranges::find(asset.tags, tag) != asset.tags.end();
}

std::vector<std::string> unusedAssets(const AssetWeb& web, const ReferenceGraph& graph) {
    std::set<std::string_view> used;
    for (const auto& [user, uses] : graph.uses()) {
        for (const auto& [file, use] : uses) {
            if (use.kind != AssetUse::Kind::AtStart) {
                used.insert(file);
            }
        }
    }
    std::vector<std::string> unused;
    for (const AssetInfo& asset : web.assets()) {
        // A file with no tag, such as Config.ini or a source file, merely lies in a root.
        if (!used.contains(asset.file()) && !asset.tags.empty() && !asset.isAbsent() &&
            !hasTag(asset, "asset-web-metadata")) {
            unused.push_back(asset.path);
        }
    }
    std::ranges::sort(unused);
    return unused;
}

/// The line and the text of each String value. One may look like a URN, but is no reference.
using PlainTexts = std::set<std::pair<int, std::string>>;

} // namespace

class detail::IncrementalCheck::State {
public:
    State(const Registry& registry, const Config& config, AssetLibrary& assets, Diagnostics& diagnostics)
        : models_(assets, registry, diagnostics), checker_{registry, config, assets, models_, diagnostics} {
        models_.salvageFaulty();
    }

    std::optional<CheckResult> advance() {
        const std::size_t stage = stagesDone_++;
        if (stage > web().assets().size()) {
            return finish();
        }
        if (stage == 0) {
            checker_.config.validate(checker_.diagnostics);
            web().reportFaults(checker_.diagnostics);
            checkSettings();
            checkCode();
        } else {
            const AssetInfo& asset = web().assets()[stage - 1];
            currentFile_ = asset.file();
            reportingErrors({asset.file()}, [&] { checkAsset(asset); });
        }
        return std::nullopt;
    }

    [[nodiscard]] float progress() const {
        return static_cast<float>(stagesDone_) / static_cast<float>(web().assets().size() + 2);
    }

private:
    [[nodiscard]] const AssetWeb& web() const { return checker_.assets.web(); }

    CheckResult finish() {
        currentFile_.clear();
        runGameChecks();
        checkEntityReferences();
        checkMentions(checker_.mentions, worlds_, checker_.diagnostics);
        reportingErrors({}, [this] { groups_.finish(checker_); });
        std::vector<std::string> unused = unusedAssets(web(), graph_);
        return {std::move(unused), std::move(stale_), std::move(graph_)};
    }

    /// Adds a reference from the asset that is being checked to `file`.
    void addUse(const std::string& file, const Location& where) { graph_.add(currentFile_, file, {.where = where}); }

    void addModelUse(const Model& model, const Location& where) {
        for (const std::string& file : model.files) {
            if (file != currentFile_) {
                addUse(file, where);
            }
        }
    }

    /// Adds a reference to each match that loads or, if none does, to all: `urn:hero` does not mean hero.psd.
    void addMatchUses(const AssetReference& reference, std::vector<const AssetInfo*> matches) {
        const auto loads = [this](const AssetInfo* each) { return checker_.assets.loadAny(*each).data != nullptr; };
        if (matches.size() > 1 && std::ranges::any_of(matches, loads)) {
            std::erase_if(matches, std::not_fn(loads));
        }
        for (const AssetInfo* match : matches) {
            addUse(match->file(), reference.where);
        }
    }

    /// Reports what `work` throws, since one fault, even in a plugin's check, must not hide the rest.
    template <class Work>
    void reportingErrors(const Location& where, const Work& work) {
        try {
            work();
        } catch (...) {
            Diagnostic fault = currentError("").diagnostic();
            fault.where = fault.where.file.empty() ? where : fault.where;
            checker_.diagnostics.report(std::move(fault));
        }
    }

    void resolveReference(const AssetReference& reference) {
        if (const AssetInfo* named = checker_.assets.namedFile(reference)) {
            addUse(named->file(), reference.where);
            return;
        }
        if (Diagnostics ignored; reference.mayBeMissing && web().resolveSome(reference.urn, {}, ignored).empty()) {
            return;
        }
        const std::vector<const AssetInfo*> matches =
            web().resolveSome(reference.urn, reference.where, checker_.diagnostics);
        addMatchUses(reference, matches);
        std::set<std::string> kinds;
        for (const AssetInfo* match : matches) {
            const AssetType* type = checker_.assets.loadAny(*match).type;
            kinds.insert(type != nullptr ? type->kind : "");
        }
        if (const auto replacement = web().replacementFor(reference.urn); replacement && reference.file.empty()) {
            stale_.push_back({reference, *replacement});
        } else if (replacement && !matches.empty()) {
            stale_.push_back(
                {{fileNameOf(reference.file), reference.where, reference.file}, fileNameOf(matches.front()->path)});
        }
        // Only a warning: code that asks for one kind of asset does not see matches of other kinds.
        const auto isSingle = [&](const std::string& kind) {
            return web().find(reference.urn, checker_.assets.tagsOfKind(kind)) != nullptr;
        };
        if (kinds.size() > 1 && !web().find(reference.urn) && std::ranges::any_of(kinds, isSingle)) {
            const std::vector<std::string> urns = collectNames(matches | std::views::take(3), &AssetInfo::urn);
            checker_.diagnostics.warning(
                reference.where, fmt::format("{} matches assets of several kinds", reference.urn), didYouMean(urns));
        } else if (!matches.empty()) {
            static_cast<void>(web().resolveOne(reference.urn, reference.where, checker_.diagnostics));
        }
    }

    void checkSettings() {
        for (const std::string& name : checker_.registry.names<ConfigKey>()) {
            const ConfigKey& key = *checker_.registry.find<ConfigKey>(name);
            if (key.type != ValueType::AssetID) {
                continue;
            }
            reportingErrors({}, [&] {
                for (const Setting& setting : checker_.config.effective(name)) {
                    // Validation has reported text that is no URN.
                    if (const std::string urn = parse<AssetId>(setting.text).value_or(AssetId()).urn; !urn.empty()) {
                        resolveReference({urn, setting.where});
                        const std::vector<std::string_view> kinds = split(key.kind, ",");
                        checkKind({urn, setting.where}, {kinds.begin(), kinds.end()}, checker_);
                        if (name == "Game.InitialWorld") {
                            const AssetInfo* initial = web().resolveOne(urn, setting.where, checker_.diagnostics,
                                                                        worldTags(checker_.registry, checker_.assets));
                            initialWorld_ = initial != nullptr ? initial->file() : "";
                        }
                    }
                }
            });
        }
    }

    void checkCode() {
        for (const std::string& name : checker_.registry.names<CodeReference>()) {
            const Location plugin{"plugin " + checker_.registry.pluginOf<CodeReference>(name)};
            if (looksLikeUrn(name)) {
                // Code may preload all that a URN matches, so several are no fault.
                graph_.addMatches({}, name, plugin, web().resolveSome(name, plugin, checker_.diagnostics));
            } else if (const auto model = models_.find(name, plugin)) {
                addModelUse(*model, plugin);
            }
        }
    }

    void runGameChecks() {
        for (const std::string& name : checker_.registry.names<GameCheck>()) {
            reportingErrors({}, [&] {
                for (const std::string& file : checker_.registry.find<GameCheck>(name)->run(checker_)) {
                    addUse(file, {"plugin " + checker_.registry.pluginOf<GameCheck>(name)});
                }
            });
        }
    }

    void checkAsset(const AssetInfo& asset) {
        if (asset.isAbsent()) {
            return;
        }
        const AnyAsset loaded = checker_.assets.loadAny(asset);
        const auto salvaged =
            [&]<class T>(std::optional<T> (*salvage)(const Source&, Diagnostics&)) -> std::optional<T> {
            if (const T* valid = loaded.as<T>()) {
                return *valid;
            }
            return hasTag(asset, T::kTag) ? salvage({asset.read(), asset.file()}, checker_.diagnostics) : std::nullopt;
        };
        if (const auto model = salvaged(ModelFile::salvage)) {
            checkModel(*model);
        } else if (const auto block = salvaged(WorldBlock::salvage)) {
            resolveReferencesExcept(block->references(), checkWorld(*block));
        } else if (loaded.data) {
            resolveReferencesIn(loaded);
            checkConverted(asset, loaded.type->kind);
        }
        if (const auto* check = loaded.data ? checker_.registry.find<AssetCheck>(loaded.type->kind) : nullptr) {
            check->run(loaded, checker_);
        }
    }

    void resolveReferencesIn(const AnyAsset& loaded) {
        const auto* paths = checker_.registry.find<PathList>(loaded.type->kind);
        for (const AssetReference& reference : loaded.references()) {
            if (paths == nullptr || reference.file.empty()) {
                resolveReference(reference);
            }
        }
        for (const PathReference& path : paths != nullptr ? paths->list(loaded) : std::vector<PathReference>()) {
            const LocatedReference found = locateReference(path, web(), checker_.diagnostics);
            if (found.asset != nullptr) {
                addUse(found.asset->file(), path.where);
            }
            if (!found.replacement.empty()) {
                stale_.push_back({{path.path, path.where, path.byName().file}, found.replacement});
            }
        }
    }

    void checkConverted(const AssetInfo& asset, const std::string& kind) {
        const auto* format = checker_.registry.find<WorldFormat>(kind);
        const WorldConversion conversion{checker_.registry, checker_.assets, models_, checker_.diagnostics, true};
        if (const auto block = format != nullptr ? format->convert(asset, conversion) : std::nullopt) {
            checkWorld(*block);
        }
    }

    /// Runs the EntityChecks of the plan's mixins, and adds the String values in `own` to `plainTexts`.
    void checkPlan(const EntityPlan& plan, const std::vector<AuthoredValue>& own, PlainTexts& plainTexts) {
        for (const AuthoredValue& value : own) {
            if (const auto* text = std::get_if<std::string>(&value.value)) {
                plainTexts.emplace(value.where.line, trim(*text));
            }
        }
        groups_.note(plan, checker_.diagnostics);
        for (const std::string& name : checker_.registry.names<EntityCheck>()) {
            if (plan.model->ancestry.contains(foldCase(name))) {
                reportingErrors(plan.where, [&] { checker_.registry.find<EntityCheck>(name)->run(plan, checker_); });
            }
        }
        checkKinds(plan, own, checker_);
    }

    void resolveReferencesExcept(const std::vector<AssetReference>& references, const PlainTexts& plainTexts) {
        for (const AssetReference& reference : references) {
            if (!plainTexts.contains({reference.where.line, reference.urn})) {
                resolveReference(reference);
            }
        }
    }

    void checkModel(const ModelFile& file) {
        checkKindNames(file, checker_);
        PlainTexts plainTexts;
        if (const auto model = models_.find(file.name, file.where)) {
            checkPlan({.model = model, .where = file.where}, model->properties, plainTexts);
            addModelUse(*model, file.where);
        }
        resolveReferencesExcept(file.references(), plainTexts);
    }

    /// Checks a world's entities, and gives their String values.
    PlainTexts checkWorld(const WorldBlock& block) {
        PlainTexts plainTexts;
        const WorldPlan& world = worlds_.emplace_back(block, models_, checker_.diagnostics);
        if (world.checkLimits(checker_.diagnostics)) {
            worldsWithinLimits_.push_back(worlds_.size() - 1);
        }
        for (const auto& plan : world.entities()) {
            checkPlan(*plan, plan->overrides, plainTexts);
            addModelUse(*plan->model, plan->where);
        }
        return plainTexts;
    }

    /// Any world but the first may be loaded beside another, and refer to that one's entities.
    void checkEntityReferences() {
        std::set<std::string_view> names;
        std::set<Guid> ids;
        for (const WorldPlan& world : worlds_) {
            for (const auto& entity : world.entities()) {
                names.insert(entity->name);
                ids.insert(entity->id);
            }
        }
        for (const std::size_t index : worldsWithinLimits_) {
            const WorldPlan& world = worlds_[index];
            const auto isElsewhere = [&](const std::string& reference) {
                return world.entities().front()->where.file != initialWorld_ &&
                       (names.contains(reference) || ids.contains(Guid::parse(reference).value_or(Guid())));
            };
            world.checkReferences(isElsewhere, checker_.diagnostics, Severity::Error);
        }
    }

    ModelLibrary models_;
    Checker checker_;
    std::vector<WorldPlan> worlds_;
    /// The indices of the worlds that are within the limits. The others can have billions of references.
    std::vector<std::size_t> worldsWithinLimits_;
    GroupCheck groups_;
    std::string initialWorld_;
    /// A memo of the checker, so that the checks of plugins can add to it.
    ReferenceGraph& graph_ = checker_.memo<ReferenceGraph>();
    /// The file of the asset that is being checked; empty for settings and code.
    std::string currentFile_;
    std::vector<StaleReference> stale_;
    std::size_t stagesDone_ = 0;
};

detail::IncrementalCheck::IncrementalCheck(const Registry& registry, const Config& config, AssetLibrary& assets,
                                           Diagnostics& diagnostics)
    : state_(std::make_unique<State>(registry, config, assets, diagnostics)) {}

detail::IncrementalCheck::~IncrementalCheck() = default;

std::optional<CheckResult> detail::IncrementalCheck::advance() {
    return state_->advance();
}

float detail::IncrementalCheck::progress() const {
    return state_->progress();
}

CheckResult checkGame(Game& game, AssetLibrary& assets) {
    return checkGame(game, assets, game.diagnostics());
}

CheckResult checkGame(Game& game, AssetLibrary& assets, Diagnostics& diagnostics) {
    try {
        const Registration reuse = reuseScan(game.registry(), assets.web());
        prepareGame(game);
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
    }
    detail::IncrementalCheck check(game.registry(), game.config(), assets, diagnostics);
    while (true) {
        if (std::optional<CheckResult> result = check.advance()) {
            return std::move(*result);
        }
    }
}

} // namespace weft
