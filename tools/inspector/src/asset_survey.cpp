#include "asset_survey.hpp"

#include "widgets.hpp"

#include <weft/assets/path_reference.hpp>
#include <weft/core/names.hpp>
#include <weft/world/world_format.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <chrono>

namespace weft::inspector {

AssetLibrary openAside(const Subject& subject, Diagnostics& diagnostics) {
    const Registry& registry = subject.context.registry();
    std::vector<const AssetType*> types;
    std::ranges::transform(registry.names<AssetType>(), std::back_inserter(types),
                           [&registry](const std::string& name) { return registry.find<AssetType>(name); });
    return {subject.assets.web(), [types] { return types; }, diagnostics};
}

std::span<const Location> AssetSurvey::usesOf(const std::string& file) const {
    const auto found = whole_.uses.find(file);
    return found != whole_.uses.end() ? std::span(found->second) : std::span<const Location>();
}

void AssetSurvey::follow(const AssetReference& reference, Checker& checker) {
    const AssetInfo* named = checker.assets.namedFile(reference);
    for (const AssetInfo* match : named != nullptr
                                      ? std::vector{named}
                                      : web_.resolveSome(reference.urn, reference.where, checker.diagnostics)) {
        growing_.uses[match->file()].push_back(reference.where);
    }
}

void AssetSurvey::useModel(const Model* model, const Location& where) {
    for (const std::string& file : model != nullptr ? model->files : std::set<std::string>()) {
        if (file != where.file) {
            growing_.uses[file].push_back(where);
        }
    }
}

void AssetSurvey::readSettingsAndCode(Checker& checker) {
    const Registry& registry = checker.registry;
    for (const std::string& name : registry.names<ConfigKey>()) {
        const bool isUrn = registry.find<ConfigKey>(name)->type == ValueType::AssetID;
        for (const Setting& setting : isUrn ? checker.config.effective(name) : std::vector<Setting>()) {
            if (!setting.text.empty()) {
                follow({setting.text, setting.where.line > 0 ? setting.where : Location{"the setting " + name}},
                       checker);
            }
        }
    }
    for (const std::string& name : registry.names<CodeReference>()) {
        const Location plugin{"the plugin " + registry.pluginOf<CodeReference>(name)};
        Urn::parse(name) ? follow({name, plugin}, checker) : useModel(checker.models.find(name, plugin).get(), plugin);
    }
}

void AssetSurvey::followReferences(const AnyAsset& loaded, const PlainTexts& plainTexts, Checker& checker) {
    const auto* paths = checker.registry.find<PathList>(loaded.type->kind);
    for (const AssetReference& reference : loaded.references()) {
        if ((paths == nullptr || reference.file.empty()) &&
            !plainTexts.contains({reference.where.line, reference.urn})) {
            follow(reference, checker);
        }
    }
    for (const PathReference& path : paths != nullptr ? paths->list(loaded) : std::vector<PathReference>()) {
        if (const AssetInfo* found = locateReference(path, web_, checker.diagnostics).asset) {
            growing_.uses[found->file()].push_back(path.where);
        }
    }
}

AssetSurvey::PlainTexts AssetSurvey::readModels(const AssetInfo& asset, const AnyAsset& loaded, Checker& checker) {
    PlainTexts plainTexts;
    const auto noteTexts = [&plainTexts](const std::vector<AuthoredValue>& values) {
        for (const AuthoredValue& each : values) {
            if (typeOf(each.value) == ValueType::String) {
                plainTexts.emplace(each.where.line, trim(std::get<std::string>(each.value)));
            }
        }
    };
    const auto* file = loaded.as<ModelFile>();
    if (const auto model = file != nullptr ? checker.models.find(file->name, file->where) : nullptr) {
        useModel(model.get(), file->where);
        noteTexts(model->properties);
    }
    const auto* format = checker.registry.find<WorldFormat>(loaded.type->kind);
    const std::optional<WorldBlock> converted =
        format != nullptr
            ? format->convert(asset, {checker.registry, checker.assets, checker.models, checker.diagnostics})
            : std::nullopt;
    if (const WorldBlock* block = converted ? &*converted : loaded.as<WorldBlock>()) {
        const WorldPlan plan(*block, checker.models, checker.diagnostics);
        plan.checkLimits(checker.diagnostics);
        for (const auto& entity : plan.entities()) {
            useModel(entity->model.get(), entity->where);
            noteTexts(entity->overrides);
        }
    }
    return plainTexts;
}

void AssetSurvey::read(const AssetInfo& asset, Checker& checker) {
    const AnyAsset loaded = asset.isAbsent() ? AnyAsset() : checker.assets.loadAny(asset);
    if (!loaded.data) {
        return;
    }
    followReferences(loaded, readModels(asset, loaded, checker), checker);
    // Only the built-in checks are known to run none of the game's own code.
    if (checker.registry.pluginOf<AssetCheck>(loaded.type->kind).starts_with("weft.")) {
        checker.registry.find<AssetCheck>(loaded.type->kind)->run(loaded, checker);
    }
}

void AssetSurvey::begin() {
    web_ = subject_.assets.web();
    growing_ = Findings{Diagnostics()};
    web_.reportFaults(growing_.faults);
    next_ = 0;
    ++revision_;
}

void AssetSurvey::advance() {
    using Clock = std::chrono::steady_clock;
    const Context& context = subject_.context;
    // A save that does not load posts no message, but is reported.
    const std::size_t faults = context.diagnostics().all().size();
    const bool hasNewFaults = std::exchange(seenFaults_, faults) != faults;
    const bool wasHidden = std::exchange(lastFrame_, ImGui::GetFrameCount()) < ImGui::GetFrameCount() - 1;
    const bool isNew = std::exchange(isDue_, false) || &web_.assets() != &subject_.assets.web().assets() ||
                       hasNewFaults || (wasHidden && isDone());
    if (isNew) {
        begin();
    } else if (isDone()) {
        return;
    }
    const Clock::time_point end = Clock::now() + std::chrono::milliseconds(8);
    AssetLibrary library = openAside(subject_, growing_.faults);
    ModelLibrary models(library, context.registry(), growing_.faults);
    Checker checker{context.registry(), context.config(), library, models, growing_.faults};
    try {
        if (isNew) {
            readSettingsAndCode(checker);
        }
        while (!isDone() && Clock::now() < end) {
            read(web_.assets()[next_++], checker);
        }
    } catch (...) {
        growing_.faults.report(currentError("").diagnostic());
    }
    if (isDone()) {
        whole_ = std::move(growing_);
    }
}

void AssetSurvey::drawProgress() {
    if (!isDone()) {
        ImGui::ProgressBar(static_cast<float>(next_) / static_cast<float>(web_.assets().size()), {-FLT_MIN, 0},
                           "Reading");
    } else if (ImGui::Button("Read again", {-FLT_MIN, 0})) {
        restart();
    }
}

} // namespace weft::inspector
