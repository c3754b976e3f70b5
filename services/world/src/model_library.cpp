#include "property_format.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/registration.hpp>
#include <weft/world/behavior.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

void putProperty(Model& model, AuthoredValue property) {
    const auto place = std::ranges::lower_bound(model.properties, property.name, {}, &AuthoredValue::name);
    if (place != model.properties.end() && place->name == property.name) {
        *place = std::move(property);
    } else {
        model.properties.insert(place, std::move(property));
    }
}

void putBehavior(Model& model, const NameUse& behavior) {
    if (std::ranges::find(model.behaviors, behavior.name, &NameUse::name) == model.behaviors.end()) {
        model.behaviors.push_back(behavior);
    }
}

/// Mixins are applied first to last, each over those before it, which is a lookup from last to first, depth first.
void mixIn(Model& model, const Model& mixin, const Location& where, Diagnostics& diagnostics) {
    for (const AuthoredValue& property : mixin.properties) {
        if (const AuthoredValue* earlier = model.find(property.name);
            earlier != nullptr && earlier->type != property.type) {
            diagnostics.report({model.builtInProperties.contains(property.name) ? Severity::Error : Severity::Warning,
                                where,
                                fmt::format("{} makes {} a {}, but an earlier mixin made it a {}", mixin.name,
                                            property.name, typeName(property.type), typeName(earlier->type)),
                                "rename one of them"});
        }
        putProperty(model, property);
    }
    for (const NameUse& behavior : mixin.behaviors) {
        putBehavior(model, behavior);
    }
    model.ancestry.insert(mixin.ancestry.begin(), mixin.ancestry.end());
    model.files.insert(mixin.files.begin(), mixin.files.end());
    model.hasItsMixins = model.hasItsMixins && mixin.hasItsMixins;
    model.builtInProperties.insert(mixin.builtInProperties.begin(), mixin.builtInProperties.end());
}

void addOwnProperty(Model& model, const PropertyText& property, const std::string& file, Diagnostics& diagnostics) {
    const AuthoredValue* inherited = model.find(property.name);
    const Location where{file, property.line};
    std::optional<AuthoredValue> own;
    if (inherited == nullptr && !property.type) {
        const std::string hint = model.suggestFor(property.name);
        diagnostics.error(where, fmt::format("{} inherits no property {}", model.name, property.name),
                          hint + (hint.empty() ? "" : " Or else ") +
                              R"(declare it with a type, such as type="Float32")");
    } else if (inherited == nullptr) {
        const auto twin = std::ranges::find_if(model.properties,
                                               [&](const auto& each) { return sameName(each.name, property.name); });
        if (twin != model.properties.end()) {
            diagnostics.warning(where, fmt::format("{} is a new property, since letter case counts", property.name),
                                didYouMean({twin->name}));
        }
        own = detail::typeProperty(property, *property.type, file, diagnostics);
    } else if (property.type && property.type != inherited->type && !model.builtInProperties.contains(property.name)) {
        diagnostics.warning(where, fmt::format("{} is a {} here, and replaces an inherited {}", property.name,
                                               typeName(*property.type), typeName(inherited->type)));
        own = detail::typeProperty(property, *property.type, file, diagnostics);
    } else if (!property.sets.empty() || isAssoc(inherited->type)) {
        own = detail::typeOverride(property, inherited->type, file, diagnostics);
    }
    if (own) {
        putProperty(model, std::move(*own));
    }
}

} // namespace

void addModels(Registry& registry, std::span<const EmbeddedFile> files) {
    for (const EmbeddedFile& file : files) {
        registry.add(BuiltInModel{stemOf(std::string(file.name)), std::string(file.bytes)});
    }
}

const AuthoredValue* Model::find(std::string_view property) const {
    const auto place = std::ranges::lower_bound(properties, property, std::less(), &AuthoredValue::name);
    return place != properties.end() && place->name == property ? &*place : nullptr;
}

std::string Model::suggestFor(std::string_view property) const {
    std::vector<std::string> names;
    std::ranges::transform(properties, std::back_inserter(names), &AuthoredValue::name);
    return didYouMean(nearestNames(property, names));
}

std::optional<ModelFile> ModelLibrary::builtInFile(std::string_view name) {
    for (const std::string& each : registry_.names<BuiltInModel>()) {
        if (sameName(each, name)) {
            return ModelFile::load(
                {registry_.find<BuiltInModel>(each)->text, std::string(kBuiltInModelFolder) + each + ".flat"},
                diagnostics_);
        }
    }
    return std::nullopt;
}

std::optional<ModelFile> ModelLibrary::read(const AssetInfo& asset) {
    if (const Asset<ModelFile>& file = held_[asset.file()] = assets_.load<ModelFile>(asset)) {
        return *file;
    }
    try {
        return salvages_ ? ModelFile::salvage({asset.read(), asset.file()}, diagnostics_) : std::nullopt;
    } catch (const Error&) {
        // The load above has reported why the file cannot be read.
        return std::nullopt;
    }
}

/// A file is usually named for its model, so the others are read only if that fails. A faulty file gives nothing.
std::vector<std::optional<ModelFile>> ModelLibrary::gameFiles(std::string_view name, bool searchesAll) {
    std::vector<std::optional<ModelFile>> files;
    Urn urn{{std::string(ModelFile::kTag)}};
    if (!searchesAll) {
        urn.specifiers.emplace_back(name);
    }
    Diagnostics noMatch;
    for (const AssetInfo* asset : assets_.web().resolveEach(urn.text(), {}, noMatch)) {
        const bool hasItsName = sameName(asset->name, name);
        if (hasItsName || searchesAll) {
            if (std::optional<ModelFile> file = read(*asset); file ? sameName(file->name, name) : hasItsName) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

void ModelLibrary::reportUnknown(std::string_view name, const Location& where) {
    std::vector<std::string> known = registry_.names<BuiltInModel>();
    std::string hint;
    for (const AssetInfo* asset : assets_.web().resolve(Urn{{std::string(ModelFile::kTag)}})) {
        if (const std::optional<ModelFile> file = read(*asset)) {
            known.push_back(file->name);
            if (sameName(asset->name, name)) {
                hint = fmt::format("{} calls its model {}", file->where.text(), file->name);
            }
        }
    }
    diagnostics_.error(where, fmt::format("there is no model {}", name), hint.empty() ? suggest(name, known) : hint);
}

bool ModelLibrary::extend(Model& model, const ModelFile& file, bool isBuiltIn) {
    const std::size_t errorsBefore = diagnostics_.errorCount();
    // A game's model with a built-in name extends that model, whether or not it says so.
    const bool extendsBuiltIn = !model.name.empty();

    model.name = file.name;
    model.ancestry.insert(foldCase(file.name));
    model.files.insert(file.where.file);
    for (const NameUse& use : file.mixins) {
        if (extendsBuiltIn && sameName(use.name, file.name)) {
            continue;
        }
        const std::shared_ptr<const Model> mixin = find(use.name, use.where);
        model.hasItsMixins = model.hasItsMixins && mixin;
        if (mixin) {
            mixIn(model, *mixin, use.where, diagnostics_);
        }
    }
    for (const PropertyText& property : file.properties) {
        // One that is unknown may come from the mixin that failed, and is no second fault.
        if (model.hasItsMixins || property.type || model.find(property.name) != nullptr) {
            addOwnProperty(model, property, file.where.file, diagnostics_);
        }
        if (isBuiltIn) {
            model.builtInProperties.insert(property.name);
        }
    }
    for (const NameUse& behavior : file.behaviors) {
        if (registry_.find<BehaviorType>(behavior.name) == nullptr) {
            const std::string hint = didYouMean(nearestNames(behavior.name, registry_.names<BehaviorType>()));
            diagnostics_.error(behavior.where, fmt::format("no plugin or script has a behavior {}", behavior.name),
                               hint.empty() ? "define it in a script, or add its plugin to [Game] Plugins" : hint);
        }
        putBehavior(model, behavior);
    }
    return model.hasItsMixins && diagnostics_.errorCount() == errorsBefore;
}

std::shared_ptr<const Model> ModelLibrary::build(std::string_view name, const Location& where) {
    const std::size_t errorsBefore = diagnostics_.errorCount();
    const std::optional<ModelFile> builtIn = builtInFile(name);
    if (!builtIn && diagnostics_.errorCount() != errorsBefore) {
        return models_[foldCase(name)] = nullptr;
    }
    std::vector<std::optional<ModelFile>> files = gameFiles(name, false);
    if (!builtIn && files.empty()) {
        files = gameFiles(name, true);
    }
    if (!builtIn && files.empty()) {
        reportUnknown(name, where);
        return nullptr;
    }
    auto model = std::make_shared<Model>();
    bool isSound = !builtIn || extend(*model, *builtIn, true);
    for (const std::optional<ModelFile>& file : files) {
        if (file && &file != &files.front() && files.front()) {
            diagnostics_.error(file->where, fmt::format("{} has a model {} already", files.front()->where.text(), name),
                               "rename one of them");
        }
        isSound = &file == &files.front() && file && extend(*model, *file, false) && isSound;
    }
    return models_[foldCase(name)] = isSound || (salvages_ && !model->name.empty()) ? std::move(model) : nullptr;
}

void ModelLibrary::refresh() {
    for (const auto& [key, old] : std::exchange(models_, {})) {
        if (old && !find(old->name)) {
            models_[key] = old;
        }
    }
}

std::shared_ptr<const Model> ModelLibrary::find(std::string_view name, const Location& where) {
    if (const auto known = models_.find(foldCase(name)); known != models_.end()) {
        return known->second;
    }
    const auto first = std::ranges::find_if(open_, [name](const std::string& each) { return sameName(each, name); });
    if (first != open_.end()) {
        diagnostics_.error(where,
                           fmt::format("the mixins form a loop: {} -> {}", join({first, open_.end()}, " -> "), name));
        return nullptr;
    }
    if (open_.size() > kMaxDepth) {
        diagnostics_.error(where, fmt::format("the mixins of {} nest more than {} deep", open_.front(), kMaxDepth));
        return nullptr;
    }
    open_.emplace_back(name);
    const Registration close([this] { open_.pop_back(); });
    return build(name, where);
}

} // namespace weft
