#include "property_format.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/registration.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/world/behavior.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft {
namespace {

/// A model while it is flattened, with its properties in a form that takes each new one in logarithmic time.
class ModelBuilder {
public:
    explicit ModelBuilder(Model& flattened) : model(flattened) {
        for (AuthoredValue& property : std::exchange(model.properties, {})) {
            put(std::move(property));
        }
        for (const NameUse& behavior : std::exchange(model.behaviors, {})) {
            put(behavior);
        }
    }

    [[nodiscard]] const AuthoredValue* find(const std::string& property) const {
        const auto found = properties_.find(property);
        return found != properties_.end() ? &found->second : nullptr;
    }

    /// The name of a property that differs at most in letter case; empty if there is none.
    [[nodiscard]] std::string caseVariantOf(const std::string& property) const {
        const auto found = spellings_.find(foldCase(property));
        return found != spellings_.end() ? found->second : "";
    }

    [[nodiscard]] std::vector<std::string> names() const {
        return detail::collectNames(properties_, [](const auto& each) { return each.first; });
    }

    void put(AuthoredValue property) {
        spellings_.emplace(foldCase(property.name), property.name);
        AuthoredValue& place = properties_[property.name];
        detail::inheritRules(property, place);
        place = std::move(property);
    }

    void put(const NameUse& behavior) {
        if (behaviors_.insert(behavior.name).second) {
            model.behaviors.push_back(behavior);
        }
    }

    /// Gives the model its properties.
    void finish() { std::ranges::move(std::views::values(properties_), std::back_inserter(model.properties)); }

    Model& model;

private:
    std::map<std::string, AuthoredValue> properties_;
    std::map<std::string, std::string> spellings_;
    std::set<std::string> behaviors_;
};

/// Mixins are applied first to last, each over those before it, which is a lookup from last to first, depth first.
void mixIn(ModelBuilder& builder, const Model& mixin, const Location& where, Diagnostics& diagnostics) {
    Model& model = builder.model;
    for (const AuthoredValue& property : mixin.properties) {
        if (const AuthoredValue* earlier = builder.find(property.name);
            earlier != nullptr && earlier->type != property.type) {
            diagnostics.report({model.builtInProperties.contains(property.name) ? Severity::Error : Severity::Warning,
                                where,
                                fmt::format("{} makes {} a {}, but an earlier mixin made it a {}", mixin.name,
                                            property.name, typeName(property.type), typeName(earlier->type)),
                                "rename one of them"});
        }
        builder.put(property);
    }
    for (const NameUse& behavior : mixin.behaviors) {
        builder.put(behavior);
    }
    model.ancestry.insert(mixin.ancestry.begin(), mixin.ancestry.end());
    model.files.insert(mixin.files.begin(), mixin.files.end());
    model.hasItsMixins = model.hasItsMixins && mixin.hasItsMixins;
    model.builtInProperties.insert(mixin.builtInProperties.begin(), mixin.builtInProperties.end());
}

void addOwnProperty(ModelBuilder& builder, const PropertyText& property, const std::string& file,
                    Diagnostics& diagnostics) {
    const Model& model = builder.model;
    const AuthoredValue* inherited = builder.find(property.name);
    const Location where{file, property.line};
    std::optional<AuthoredValue> own;
    if (inherited == nullptr && !property.type) {
        diagnostics.reportWithHint(
            {Severity::Error, where, fmt::format("{} inherits no property {}", model.name, property.name)}, [&] {
                const std::string hint = didYouMean(nearestNames(property.name, builder.names()));
                return hint + (hint.empty() ? "" : " Or else ") + "declare it with a type, such as type=\"Float32\"";
            });
    } else if (inherited == nullptr) {
        if (const std::string variant = builder.caseVariantOf(property.name); !variant.empty()) {
            diagnostics.warning(where, fmt::format("{} is a new property, since letter case counts", property.name),
                                didYouMean({variant}));
        }
        own = detail::typeProperty(property, *property.type, file, diagnostics);
    } else if (property.type && property.type != inherited->type && !model.builtInProperties.contains(property.name)) {
        diagnostics.warning(where, fmt::format("{} is a {} here, and replaces an inherited {}", property.name,
                                               typeName(*property.type), typeName(inherited->type)));
        own = detail::typeProperty(property, *property.type, file, diagnostics);
    } else if (!property.sets.empty() || isAssoc(inherited->type)) {
        own = detail::typeOverride(property, inherited->type, file, diagnostics);
    } else {
        own = *inherited;
    }
    if (own) {
        detail::addDeclaredRule(*own, property, file, diagnostics);
        builder.put(std::move(*own));
    }
}

} // namespace

void addModels(Registry& registry, std::span<const EmbeddedFile> files) {
    for (const EmbeddedFile& file : files) {
        registry.add(BuiltInModel{stemOf(std::string(file.name)), std::string(file.bytes)});
    }
}

std::optional<Diagnostic> AuthoredValue::faultOf(const Value& given) const {
    for (const ValueRule& rule : rules) {
        if (!rule.allows(given)) {
            return rule.faultOf(name, given);
        }
    }
    return std::nullopt;
}

const AuthoredValue* Model::find(std::string_view property) const {
    const auto place = std::ranges::lower_bound(properties, property, std::less(), &AuthoredValue::name);
    return place != properties.end() && place->name == property ? &*place : nullptr;
}

std::string Model::suggestFor(std::string_view property) const {
    return didYouMean(nearestNames(property, detail::collectNames(properties, &AuthoredValue::name)));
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
    if (const Asset<ModelFile>& file = loadedFiles_[asset.file()] = assets_.load<ModelFile>(asset)) {
        return *file;
    }
    try {
        return salvages_ ? ModelFile::salvage({asset.read(), asset.file()}, diagnostics_) : std::nullopt;
    } catch (const Error&) {
        // The load above has reported why the file cannot be read.
        return std::nullopt;
    }
}

/// The files with a model's name that hold that model. A faulty one stands as nothing.
std::vector<std::optional<ModelFile>> ModelLibrary::filesNamed(std::string_view name) {
    std::vector<std::optional<ModelFile>> files;
    const Urn urn{{std::string(ModelFile::kTag), std::string(name)}};
    // It would search every model for a hint.
    if (assets_.web().resolve(urn).empty()) {
        return files;
    }
    Diagnostics noMatch;
    for (const AssetInfo* asset : assets_.web().resolveEach(urn.text(), {}, noMatch)) {
        if (sameName(asset->name, name)) {
            if (std::optional<ModelFile> file = read(*asset); !file || sameName(file->name, name)) {
                files.push_back(std::move(file));
            }
        }
    }
    return files;
}

const std::multimap<std::string, ModelLibrary::Listed>& ModelLibrary::allFiles() {
    if (listedWeb_ && &listedWeb_->assets() == &assets_.web().assets()) {
        return listed_;
    }
    listed_.clear();
    listedWeb_ = assets_.web();
    Diagnostics noMatch;
    for (const AssetInfo* asset : listedWeb_->resolveEach(Urn{{std::string(ModelFile::kTag)}}.text(), {}, noMatch)) {
        if (const std::optional<ModelFile> file = read(*asset)) {
            listed_.emplace(foldCase(file->name), Listed{asset, file->name});
        }
    }
    return listed_;
}

bool ModelLibrary::anyHas(std::string_view property, std::string_view text) {
    const auto givesIt = [&](const PropertyText& each) {
        return each.name == property && each.sets.size() == 1 && sameName(trim(each.sets.front().value), text);
    };
    const auto holdsIt = [&](const std::optional<ModelFile>& file) {
        return file && std::ranges::any_of(file->properties, givesIt);
    };
    return std::ranges::any_of(allFiles(), [&](const auto& each) { return holdsIt(read(*each.second.asset)); }) ||
           std::ranges::any_of(registry_.names<BuiltInModel>(),
                               [&](const std::string& name) { return holdsIt(builtInFile(name)); });
}

void ModelLibrary::reportUnknown(std::string_view name, const Location& where) {
    diagnostics_.reportWithHint({Severity::Error, where, fmt::format("there is no model {}", name)}, [&] {
        std::vector<std::string> known = registry_.names<BuiltInModel>();
        for (const auto& [key, each] : allFiles()) {
            if (const auto file = sameName(each.asset->name, name) ? read(*each.asset) : std::nullopt) {
                return fmt::format("{} calls its model {}", file->where.text(), file->name);
            }
            known.push_back(each.name);
        }
        return suggest(name, known);
    });
}

bool ModelLibrary::extend(Model& model, const ModelFile& file, bool isBuiltIn) {
    const std::size_t errorsBefore = diagnostics_.errorCount();
    // A game's model with a built-in name extends that model, whether or not it says so.
    const bool extendsBuiltIn = !model.name.empty();

    ModelBuilder builder(model);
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
            mixIn(builder, *mixin, use.where, diagnostics_);
        }
    }
    for (const PropertyText& property : file.properties) {
        // One that is unknown may come from the mixin that failed, and is no second fault.
        if (model.hasItsMixins || property.type || builder.find(property.name) != nullptr) {
            addOwnProperty(builder, property, file.where.file, diagnostics_);
        }
        if (isBuiltIn) {
            model.builtInProperties.insert(property.name);
        }
    }
    for (const NameUse& behavior : file.behaviors) {
        if (registry_.find<BehaviorType>(behavior.name) == nullptr) {
            diagnostics_.reportWithHint(
                {Severity::Error, behavior.where, fmt::format("no plugin or script has a behavior {}", behavior.name)},
                [&] {
                    const std::string hint = didYouMean(nearestNames(behavior.name, registry_.names<BehaviorType>()));
                    return hint.empty() ? "define it in a script, or add its plugin to [Game] Plugins" : hint;
                });
        }
        builder.put(behavior);
    }
    builder.finish();
    for (AuthoredValue property : model.properties) {
        // A rule of the game's can refuse a built-in default, which has no line to show.
        if (!isBuiltIn && property.where.file.starts_with(kBuiltInModelFolder)) {
            property.where = file.where;
        }
        detail::checkAuthored(property, property, Severity::Error, diagnostics_);
    }
    return model.hasItsMixins && diagnostics_.errorCount() == errorsBefore;
}

std::shared_ptr<const Model> ModelLibrary::build(std::string_view name, const Location& where) {
    const std::size_t errorsBefore = diagnostics_.errorCount();
    const std::optional<ModelFile> builtIn = builtInFile(name);
    if (!builtIn && diagnostics_.errorCount() != errorsBefore) {
        return models_[foldCase(name)] = nullptr;
    }
    std::vector<std::optional<ModelFile>> files = filesNamed(name);
    // A file is usually named for its model, so the others are read only if that fails.
    if (!builtIn && files.empty()) {
        for (auto [each, end] = allFiles().equal_range(foldCase(name)); each != end; ++each) {
            files.push_back(read(*each->second.asset));
        }
    }
    if (!builtIn && files.empty()) {
        reportUnknown(name, where);
        return nullptr;
    }
    auto model = std::make_shared<Model>();
    bool isValid = !builtIn || extend(*model, *builtIn, true);
    for (const std::optional<ModelFile>& file : files) {
        if (file && &file != &files.front() && files.front()) {
            diagnostics_.error(file->where, fmt::format("{} has a model {} already", files.front()->where.text(), name),
                               "rename one of them");
        }
        isValid = &file == &files.front() && file && extend(*model, *file, false) && isValid;
    }
    return models_[foldCase(name)] = isValid || (salvages_ && !model->name.empty()) ? std::move(model) : nullptr;
}

void ModelLibrary::forget() {
    models_.clear();
    listedWeb_.reset();
}

void ModelLibrary::refresh() {
    listedWeb_.reset();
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
