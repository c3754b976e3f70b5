#include <weft/assets/asset_tap.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/core/names.hpp>

#include <algorithm>

namespace weft {
namespace {

std::string checkWatchSetting(std::string_view text) {
    return parse<bool>(text) || sameName(text, "auto") ? "" : "true, false or auto";
}

/// Keeps the scan that `scanBeforeStart` made until the service starts.
struct EarlyScan {
    static constexpr std::string_view kTable = "early scan";
    struct Result {
        AssetWeb web;
        std::vector<Diagnostic> messages;
    };

    std::string name = "Assets";
    std::shared_ptr<std::optional<Result>> result = std::make_shared<std::optional<Result>>();
    /// The web that `reuseScan` has set.
    std::shared_ptr<std::optional<AssetWeb>> reused = std::make_shared<std::optional<AssetWeb>>();

    static std::optional<Result>& in(const Registry& registry) {
        const auto* slot = registry.find<EarlyScan>("Assets");
        return slot != nullptr ? *slot->result : throw Error("the game has no assets", "call registerAssets");
    }
};

AssetLibrary::TypeList typesIn(const Registry& registry) {
    return [&registry] {
        std::vector<const AssetType*> all;
        for (const std::string& name : registry.names<AssetType>()) {
            all.push_back(registry.find<AssetType>(name));
        }
        return all;
    };
}

/// The early scan, unless a later Preparation has added a type or changed the roots; else a new one.
AssetWeb scanAtStart(Context& context) {
    WebSettings wanted = webSettings(context.folder(), context.config(), context.registry());
    const std::optional<EarlyScan::Result> early = std::exchange(EarlyScan::in(context.registry()), std::nullopt);
    const WebSettings* had = early ? &early->web.settings() : nullptr;
    if (had == nullptr || !std::ranges::includes(had->typeTags, wanted.typeTags) ||
        had->modPlaces != wanted.modPlaces ||
        !std::ranges::equal(had->roots, wanted.roots,
                            [](const AssetRoot& a, const AssetRoot& b) {
                                return a.folder == b.folder && a.barsScripts == b.barsScripts;
                            }) ||
        !std::ranges::equal(had->variants, wanted.variants, {}, &PreferredVariant::tag, &PreferredVariant::tag)) {
        return {std::move(wanted), context.diagnostics()};
    }
    context.diagnostics().reportAll(early->messages);
    return early->web;
}

/// The registered tap whose name sorts first, among the plugins that are not `leaving`; null if there is none.
const AssetTap* tapIn(const Registry& registry, const std::set<std::string>& leaving = {}) {
    for (const std::string& name : registry.names<AssetTap>()) {
        if (!leaving.contains(registry.pluginOf<AssetTap>(name))) {
            return registry.find<AssetTap>(name);
        }
    }
    return nullptr;
}

} // namespace

WebSettings webSettings(const std::string& gameFolder, const Config& config, const Registry& registry) {
    WebSettings settings{.gameFolder = gameFolder,
                         .typeTags = registry.names<AssetType>(),
                         .threads = config.getOr<std::uint32_t>("Game.Threads", 0),
                         .progress = terminalProgress()};
    for (const Setting& root : config.list("AssetWeb.Path")) {
        settings.roots.push_back({root.path(), root.where});
    }
    for (const Setting& mod : config.list("AssetWeb.Mods")) {
        const bool allowsScripts = parse<bool>(config.get("AssetWeb.AllowModScripts")).value_or(false);
        settings.roots.push_back(
            {mod.path(), mod.where, !allowsScripts, !mod.where.file.empty() && mod.where.file == config.playerFile()});
    }
    for (const Setting& mod : config.listInEveryLayer("AssetWeb.Mods")) {
        settings.modPlaces.push_back(mod.path());
    }
    for (const Setting& variants : config.list("AssetWeb.Variants")) {
        for (const std::string_view tag : split(variants.text, ",")) {
            settings.variants.push_back({std::string(tag), variants.where});
        }
    }
    return settings;
}

AssetLibrary openAssets(const std::string& gameFolder, const Config& config, const Registry& registry,
                        Diagnostics& diagnostics) {
    return {AssetWeb(webSettings(gameFolder, config, registry), diagnostics), typesIn(registry), diagnostics};
}

AssetWeb scanBeforeStart(const Registry& registry, WebSettings settings) {
    if (const auto* early = registry.find<EarlyScan>("Assets"); early != nullptr && *early->reused) {
        return **early->reused;
    }
    std::ranges::sort(settings.typeTags);
    Diagnostics messages;
    AssetWeb web(std::move(settings), messages);
    EarlyScan::in(registry) = {web, messages.all()};
    return web;
}

Registration reuseScan(const Registry& registry, const AssetWeb& web) {
    const auto* early = registry.find<EarlyScan>("Assets");
    if (early == nullptr) {
        return {};
    }
    *early->reused = web;
    return whileAlive(early->reused, [](std::optional<AssetWeb>& reused) { reused.reset(); });
}

Assets::Assets(Context& context)
    : AssetLibrary(scanAtStart(context), typesIn(context.registry()), context.diagnostics()), context_(context) {
    setTap(tapIn(context.registry()));
    if (parse<bool>(context.config().get("AssetWeb.Watch")).value_or(!context.isHeadless())) {
        watcher_ = std::make_unique<FileWatcher>(context.diagnostics());
        watcher_->follow(watchList());
        context.watchPlugins();
    }
    context.addSystem({.name = "Assets", .phase = Phase::Input, .before = {"Input"}, .run = [this] { update(); }});
}

Assets::~Assets() = default;

void Assets::update() {
    std::optional<FileChanges> changes = watcher_ ? watcher_->poll() : std::nullopt;
    if (std::exchange(isRefreshDue_, false)) {
        changes = changes.value_or(FileChanges());
        changes->isUnknown = true;
    }
    if (changes) {
        AssetRefresh result = refresh(*changes);
        if (watcher_ && result.wasRescanned) {
            watcher_->follow(watchList());
        }
        // Report the faults of a save even if an earlier save had the same ones.
        if (!result.reloaded.empty()) {
            context_.diagnostics().allowRepeats();
        }
        if (result.hasWebChanged) {
            context_.bus().post(AssetWebChanged());
        }
        for (AssetReloaded& reloaded : result.reloaded) {
            context_.trace("reload", [&reloaded](StateVisitor& record) {
                record.field("kind", reloaded.kind);
                record.field("name", reloaded.name);
            });
            context_.bus().post(std::move(reloaded));
        }
    }
    advancePreloads();
}

void Assets::afterDeparture(const Departure& leaving) {
    const Registry& registry = context_.registry();
    setTap(tapIn(registry, leaving.plugins));
    for (const std::string& type : registry.names<AssetType>()) {
        if (!leaving.isReload && leaving.plugins.contains(registry.pluginOf<AssetType>(type))) {
            forgetType(type);
        }
    }
}

void Assets::beforeRestart(Restart& restart) {
    const Registry& registry = context_.registry();
    setTap(tapIn(registry));
    restart.undo.emplace_back([this] { setTap(tapIn(context_.registry())); });
    std::vector<std::string> types = restart.replaced.names<AssetType>();
    for (const std::string& type : registry.names<AssetType>()) {
        if (restart.plugins.contains(registry.pluginOf<AssetType>(type))) {
            types.push_back(type);
        }
    }
    const auto announce = [this, reloaded = reloadTypes(types, restart.undo)] {
        for (const AssetReloaded& asset : reloaded) {
            context_.bus().post(asset);
        }
    };
    announce();
    restart.undo.emplace_back(announce);
}

void registerAssets(Registry& registry) {
    std::vector<ConfigKey> keys{
        {.name = "AssetWeb.Path", .fallback = ".", .isList = true, .borrowsFromWindows = true, .setBy = SetBy::Game},
        {.name = "AssetWeb.Mods", .isList = true, .setBy = SetBy::Player},
        {.name = "AssetWeb.AllowModScripts", .type = ValueType::Boolean, .fallback = "False", .setBy = SetBy::Game},
        {.name = "AssetWeb.Variants", .isList = true},
        {.name = "AssetWeb.Watch", .fallback = "auto", .check = checkWatchSetting}};
    for (ConfigKey& key : keys) {
        registry.add(std::move(key)).isReadAtStart = true;
    }
    registry.add(AssetType::of("asset-web-metadata", WebMetadata::load));
    registry.add(EarlyScan());
    registry.addService<Assets>();
}

} // namespace weft
