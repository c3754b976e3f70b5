// What a plugin adds to `weft check`. Every asset is loaded and its URNs are followed without any of this; these are
// for faults that show only beside the registry or other files.
#pragma once

#include <weft/config/config.hpp>
#include <weft/world/world_plan.hpp>

#include <any>
#include <list>

namespace weft {

/// A place where a file names an entity. It is looked up in every world, once all are loaded. Code may spawn an entity
/// of any name, so one that no world has is reported only if it looks like a misspelling.
struct EntityMention {
    std::string name;
    Location where;
    /// If not empty, a model or mixin that the entity must be of.
    std::string model;
    /// If not empty, a property that it must have.
    std::string property;
};

/// The game that is being checked. Nothing of it runs.
struct Checker {
    const Registry& registry;
    const Config& config;
    AssetLibrary& assets;
    ModelLibrary& models;
    Diagnostics& diagnostics;
    /// The places that name entities. A check may add to them.
    std::vector<EntityMention> mentions;
    /// What `memo` has made.
    std::list<std::any> memos;

    /// The one T in which checks remember something from one entity or asset to the next. Each checker starts with
    /// none.
    template <class T>
    [[nodiscard]] T& memo() {
        for (std::any& each : memos) {
            if (T* found = std::any_cast<T>(&each)) {
                return *found;
            }
        }
        return memos.emplace_back().emplace<T>();
    }
};

/// Checks each asset of one kind that has loaded.
struct AssetCheck {
    static constexpr std::string_view kTable = "asset check";

    /// The `kAssetKind`.
    std::string name;
    std::function<void(const AnyAsset&, Checker&)> run;

    /// The check for the assets that load to a T.
    template <AssetData T>
    [[nodiscard]] static AssetCheck of(void (*check)(const T&, Checker&)) {
        return {std::string(T::kAssetKind),
                [check](const AnyAsset& asset, Checker& checker) { check(*asset.as<T>(), checker); }};
    }
};

/// Checks each entity of a world that is of one model. It also gets each such model by itself, as a plan with a null
/// id; that may leave values for its entities to give.
struct EntityCheck {
    static constexpr std::string_view kTable = "entity check";

    /// The model, or a mixin.
    std::string name;
    std::function<void(const EntityPlan&, Checker&)> run;
};

/// Checks the game as a whole, once, after the checks of single assets.
struct GameCheck {
    static constexpr std::string_view kTable = "game check";

    std::string name;
    /// It gives the `file()` of each asset that it finds in use, which `--unused` then leaves out.
    std::function<std::vector<std::string>(Checker&)> run;
};

/// A `kind` for properties and settings that stands for assets of several types.
struct AssetFamily {
    static constexpr std::string_view kTable = "asset family";

    /// In lower case.
    std::string name;
    /// Gives the tags of which a member has one.
    std::function<std::vector<std::string>(const Registry&, const AssetLibrary&)> tags;
};

/// An asset or a model that a plugin's code names.
struct CodeReference {
    static constexpr std::string_view kTable = "reference in code";

    /// A URN, or a model's name.
    std::string name;
};

/// Declares a URN or a model that the plugin's code uses, so that it is checked, and is not listed as unused.
inline void addReference(Registry& registry, const std::string& urnOrModel) {
    if (registry.find<CodeReference>(urnOrModel) == nullptr) {
        registry.add(CodeReference{urnOrModel});
    }
}

/// Reports a text property of a plan that is none of `words`.
void checkChoice(const EntityPlan& plan, std::string_view property, std::span<const std::string_view> words,
                 Diagnostics& diagnostics);

} // namespace weft
