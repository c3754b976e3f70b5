// Finds models by name, among the game's `.flat` assets and those that plugins register, and flattens their mixins.
// It needs no running game, so tools use it too.
#pragma once

#include <weft/assets/asset_library.hpp>
#include <weft/core/embedded_file.hpp>
#include <weft/host/registry.hpp>
#include <weft/world/model_file.hpp>

#include <span>

namespace weft {

/// A model that a plugin brings, as the text of a `.flat` file.
struct BuiltInModel {
    static constexpr std::string_view kTable = "model";

    std::string name;
    std::string text;
};

/// What stands for the folder of a built-in model in a Location.
inline constexpr std::string_view kBuiltInModelFolder = "<built-in>/";

/// Registers `.flat` files that `weft_embed` compiled in. Each file is named for its model.
void addModels(Registry& registry, std::span<const EmbeddedFile> files);

/// A model with all that it inherits.
struct Model {
    std::string name;
    /// Its own name and that of every mixin at any depth, in lower case.
    std::set<std::string> ancestry;
    /// The files that it and its mixins come from.
    std::set<std::string> files;
    /// Sorted by name.
    std::vector<AuthoredValue> properties;
    /// The properties that a built-in model declares, whose types its service relies on.
    std::set<std::string> builtInProperties;
    /// Inherited ones first.
    std::vector<NameUse> behaviors;
    /// False only in a salvaged model, which may then lack properties that it is meant to have.
    bool hasItsMixins = true;

    /// The property with exactly this name, or null.
    [[nodiscard]] const AuthoredValue* find(std::string_view property) const;
    /// A hint for a name that `find` does not know.
    [[nodiscard]] std::string suggestFor(std::string_view property) const;
};

/// The models of a game.
class ModelLibrary {
public:
    /// The longest chain of mixins.
    static constexpr std::size_t kMaxDepth = 64;

    ModelLibrary(AssetLibrary& assets, const Registry& registry, Diagnostics& diagnostics)
        : assets_(assets), registry_(registry), diagnostics_(diagnostics) {}

    /// The model with this name, in any letter case. Reports why, and gives null, if it is unknown or has errors.
    [[nodiscard]] std::shared_ptr<const Model> find(std::string_view name, const Location& where = {});
    /// Whether the file of any model of the game gives a text property this value, in any letter case.
    [[nodiscard]] bool anyHas(std::string_view property, std::string_view text);
    /// From now on, gives as much of a faulty model as can be read, so that a check can go on to the entities that use
    /// it.
    void salvageFaulty() { salvages_ = true; }
    /// Flattens again the models that are in use, after files have changed. One that now fails keeps its last good
    /// version.
    void refresh();
    /// Drops the models that were flattened, after their plugins have changed.
    void forget();
    /// A function that makes the flattened models what they are now.
    [[nodiscard]] std::function<void()> checkpoint() {
        return [this, models = models_] { models_ = models; };
    }

private:
    /// A file of the game's, and the name of the model in it.
    struct Listed {
        const AssetInfo* asset = nullptr;
        std::string name;
    };

    [[nodiscard]] std::optional<ModelFile> read(const AssetInfo& asset);
    [[nodiscard]] std::optional<ModelFile> builtInFile(std::string_view name);
    [[nodiscard]] std::vector<std::optional<ModelFile>> filesNamed(std::string_view name);
    [[nodiscard]] const std::multimap<std::string, Listed>& allFiles();
    [[nodiscard]] std::shared_ptr<const Model> build(std::string_view name, const Location& where);
    [[nodiscard]] bool extend(Model& model, const ModelFile& file, bool isBuiltIn);
    void reportUnknown(std::string_view name, const Location& where);

    AssetLibrary& assets_;
    const Registry& registry_;
    Diagnostics& diagnostics_;
    bool salvages_ = false;
    /// Keeps the `.flat` assets loaded, so that their changes are noticed.
    std::map<std::string, Asset<ModelFile>> loadedFiles_;
    /// By lower-case name. Null for a model whose errors have been reported.
    std::map<std::string, std::shared_ptr<const Model>> models_;
    /// By lower-case name, the models of all the files in `listedWeb_`, which is empty until a search needs them.
    std::multimap<std::string, Listed> listed_;
    std::optional<AssetWeb> listedWeb_;
    /// The models that are being flattened, outermost first.
    std::vector<std::string> open_;
};

} // namespace weft
