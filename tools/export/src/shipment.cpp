#include "shipment.hpp"

#include <weft/assets/asset_info.hpp>
#include <weft/assets/assets.hpp>
#include <weft/assets/glob.hpp>
#include <weft/check/check.hpp>
#include <weft/config/config.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/standard/script_engine.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace weft::detail {
namespace {

/// A larger file is not searched for URNs or keys.
constexpr std::size_t kMaxSearchedBytes = std::size_t{16} << 20U;

bool isTagged(const AssetInfo& asset, std::initializer_list<std::string_view> tags) {
    return std::ranges::find_first_of(asset.tags, tags) != asset.tags.end();
}

/// An asset's text, to search for URNs and keys. Empty for media, for a huge file, and for an unreadable one, which
/// packing reports.
std::string searchableText(const AssetInfo& asset, const AssetWeb& web) {
    const std::vector<std::string> kind = web.tagsFor(asset.path);
    const bool isMedia = !kind.empty() && (kind[0] == "image" || kind[0] == "audio" || kind[0] == "font");
    try {
        const std::string bytes = isMedia || asset.size > kMaxSearchedBytes ? "" : asset.read();
        Diagnostics ofBinaryFiles;
        return decodeText({bytes, asset.file()}, ofBinaryFiles).value_or(bytes);
    } catch (const Error&) {
        return {};
    }
}

/// Whether a file is a licence, which must travel with what it covers.
bool isLicence(const std::string& path, bool isBesideFont) {
    static const std::set<std::string_view> kNames{"copying", "copyright", "credits", "licence", "licences",
                                                   "license", "licenses",  "notice",  "ofl"};
    const std::string name = foldCase(fileNameOf(path));
    const std::string stem = stemOf(name);
    const std::string extension = extensionOf(name);
    const auto isKnown = [](std::string_view word) { return kNames.contains(word); };
    return (extension.empty() || extension == "txt" || extension == "md") &&
           (isKnown(stem) || (isBesideFont && std::ranges::any_of(split(stem, " _-."), isKnown)));
}

/// The globs of `[Export] Include` or `Exclude`. Each counts from an asset's root, and also from the game's folder.
class ShippingGlobs {
public:
    /// How specifically a glob matches a file, least specific first.
    enum class Match {
        None,
        /// As `*.txt` does, in whatever folder.
        Anywhere,
        /// As `data/*.txt` and `data` do.
        InFolder,
        /// With the whole of its name.
        ByName
    };

    ShippingGlobs(const Config& config, std::string key, const std::string& gameFolder)
        : key_(std::move(key)), gameFolder_(gameFolder + '/') {
        for (const Setting& setting : config.list(key_)) {
            // $(SourceBaseDir) makes a path absolute.
            const bool isAbsolute = setting.text.starts_with(gameFolder_);
            rules_.push_back({setting, Glob(setting.text.substr(isAbsolute ? gameFolder.size() : 0))});
        }
    }

    /// The most specific match of any glob. It notes which globs have matched, for `reportUnmatched`.
    [[nodiscard]] Match matchOf(const AssetInfo& asset) {
        Match best = Match::None;
        for (Rule& rule : rules_) {
            const std::string file = asset.file();
            if (!rule.glob.covers(foldCase(asset.path)) &&
                !(file.starts_with(gameFolder_) && rule.glob.covers(foldCase(file.substr(gameFolder_.size()))))) {
                continue;
            }
            rule.hasMatched = true;
            const std::vector<std::string_view> parts = split(rule.setting.text, "/\\");
            const bool isByName = !parts.empty() && sameName(parts.back(), fileNameOf(asset.path));
            best = std::max(best, isByName                             ? Match::ByName
                                  : rule.setting.text.starts_with('*') ? Match::Anywhere
                                                                       : Match::InFolder);
        }
        return best;
    }

    /// Warns of each glob that has matched nothing, since a misspelt one would leak a file or lose it.
    void reportUnmatched(Diagnostics& diagnostics) const {
        for (const Rule& rule : rules_) {
            if (!rule.hasMatched) {
                diagnostics.warning(rule.setting.where,
                                    fmt::format("{} = {} matches no asset", key_, rule.setting.text),
                                    "a file must lie in a root, and be neither hidden nor under [PathTagger.Ignore]");
            }
        }
    }

private:
    struct Rule {
        Setting setting;
        Glob glob;
        bool hasMatched = false;
    };

    std::string key_;
    std::string gameFolder_;
    std::vector<Rule> rules_;
};

/// What the planner knows of one asset.
struct Candidate {
    const AssetInfo* asset = nullptr;
    /// Set if the asset's own path looks private.
    std::optional<PrivateMatch> privateMatch;
    /// Set if its path does not look private, but its link's target or its content does.
    std::optional<PrivateMatch> contentMatch;
    bool isBuilt = false;
    bool isExcluded = false;
    /// Whether the game can load it by a name that nothing declares.
    bool isLoadable = false;
    bool isCarried = false;
};

class ShipmentPlanner {
public:
    explicit ShipmentPlanner(Game& game)
        : game_(game), assets_(openAssets(game.folder(), game.config(), game.registry(), checkDiagnostics_)),
          graph_(checkGame(game, assets_, checkDiagnostics_).references), locations_(web()),
          builtIn_(WebSettings{.gameFolder = platform::kNullDevice}, checkDiagnostics_),
          include_(game.config(), "Export.Include", game.folder()),
          exclude_(game.config(), "Export.Exclude", game.folder()) {}

    Shipment plan() {
        for (const AssetInfo& asset : web().assets()) {
            candidates_[asset.file()] = examine(asset);
        }
        for (auto& [file, candidate] : candidates_) {
            if (isIncluded(candidate)) {
                carry(candidate);
            } else if (candidate.isLoadable) {
                carryIfAllowed(candidate, {AssetUse::Kind::Matched});
            }
        }
        addUrnsOfSettingsAndPlugins();
        queue_.emplace_front();
        followReferences();
        addLicences();
        include_.reportUnmatched(game_.diagnostics());
        exclude_.reportUnmatched(game_.diagnostics());
        listLeftOut();
        return std::move(shipment_);
    }

private:
    [[nodiscard]] const AssetWeb& web() const { return assets_.web(); }

    Candidate examine(const AssetInfo& asset) {
        const AnyAsset loaded = asset.isAbsent() ? AnyAsset() : assets_.loadAny(asset);
        const bool hasKind = !web().tagsFor(asset.path).empty();
        const bool isGeneric = hasGenericExtension(asset.path);
        const bool isData = isGeneric || loaded.type == nullptr;
        Candidate candidate{.asset = &asset,
                            .privateMatch = privateMatchIn(asset.path, isData),
                            .isBuilt = locations_.isInBuildFolder(asset),
                            .isExcluded = exclude_.matchOf(asset) != ShippingGlobs::Match::None};
        if (loaded.type == nullptr) {
            // A kind that the game's own MimeTagger.ini adds, which its code may read with no type.
            candidate.isLoadable = hasKind && !isGeneric && (asset.isAbsent() || builtIn_.tagsFor(asset.path).empty());
        } else if (loaded.type->name == "json") {
            // Any JSON loads, but only a sheet has an image.
            candidate.isLoadable = !loaded.references().empty();
        } else {
            candidate.isLoadable = loaded.type->name != kScriptTag;
        }
        if (candidate.privateMatch && loaded.data && hasKind && (!isGeneric || !loaded.references().empty()) &&
            loaded.type->name != kScriptTag) {
            // The file loads as an asset, so it is not private: a game's own `.key` of key frames, say, or the sheet
            // `token.json`.
            candidate.privateMatch.reset();
        }
        if (const std::string target = AssetLocations::linkTargetOf(asset);
            !target.empty() && !candidate.privateMatch) {
            const bool hasLoaded = loaded.data && !isData;
            const bool hasSameExtension = sameName(extensionOf(target), extensionOf(asset.path));
            candidate.contentMatch = hasLoaded && hasSameExtension ? std::nullopt : privateMatchIn(target, !hasLoaded);
            if (!hasLoaded && !candidate.contentMatch && ('/' + target).find("/.") != std::string::npos) {
                // Programs keep their keys in hidden files.
                candidate.contentMatch = PrivateMatch{LeftOutReason::Key};
            }
            candidate.isLoadable = candidate.isLoadable && (hasSameExtension || hasLoaded);
        }
        return candidate;
    }

    [[nodiscard]] bool isKey(const Candidate& candidate) const {
        const auto isKeyMatch = [](const auto& privateMatch) {
            return privateMatch && privateMatch->reason == LeftOutReason::Key;
        };
        return isKeyMatch(candidate.privateMatch) || isKeyMatch(candidate.contentMatch) ||
               holdsPrivateKey(searchableText(*candidate.asset, web()));
    }

    [[nodiscard]] bool isIncluded(const Candidate& candidate) {
        using Match = ShippingGlobs::Match;
        const Match match = include_.matchOf(*candidate.asset);
        return match >= (candidate.isBuilt ? Match::InFolder : Match::Anywhere) && !candidate.isExcluded &&
               (match == Match::ByName || !isKey(candidate));
    }

    /// Whether a reference is specific enough to carry a file whose path looks private, or that lies in a build folder.
    [[nodiscard]] static bool overridesPrivacy(const AssetUse& use, const Candidate& candidate) {
        if (use.kind == AssetUse::Kind::Named) {
            return true;
        }
        const std::optional<PrivateMatch>& privateMatch = candidate.privateMatch;
        // `urn:text:notes_*` does mean notes_1.txt.
        return !candidate.isBuilt &&
               (!privateMatch ||
                (!privateMatch->word.empty() && (use.kind == AssetUse::Kind::AtStart ||
                                                 foldCase(use.urn).find(privateMatch->word) != std::string::npos)));
    }

    /// Carries a file for one reference to it, unless it is excluded or private. Says whether it did.
    bool carryIfAllowed(Candidate& candidate, const AssetUse& use) {
        if (candidate.isCarried || !overridesPrivacy(use, candidate)) {
            return false;
        }
        if (!candidate.isExcluded && !candidate.contentMatch &&
            holdsPrivateKey(searchableText(*candidate.asset, web()))) {
            candidate.contentMatch = PrivateMatch{LeftOutReason::Key};
        }
        if (!candidate.isExcluded && !candidate.contentMatch) {
            carry(candidate);
        } else if (use.kind == AssetUse::Kind::Named) {
            reportRefusal(candidate, use);
        }
        return candidate.isCarried;
    }

    void reportRefusal(const Candidate& candidate, const AssetUse& use) {
        const std::string& path = candidate.asset->path;
        if (candidate.isExcluded) {
            game_.diagnostics().error(use.where, fmt::format("this needs {}, which [Export] Exclude holds back", path),
                                      "take it off that list, or hold back what refers to it too");
            return;
        }
        const std::string target = AssetLocations::linkTargetOf(*candidate.asset);
        game_.diagnostics().error(
            use.where,
            fmt::format("this needs {}, which {}", path,
                        target.empty() ? "holds a private key" : "links to what seems a private file, " + target),
            fmt::format("if players may have it, write Include = {} under [Export] in Config.ini", path));
    }

    void carry(Candidate& candidate) {
        const AssetInfo& asset = *candidate.asset;
        candidate.isCarried = true;
        shipment_.pathsOfCarried[asset.file()] = asset.path;
        queue_.push_back(asset.file());
        if (locations_.isOutsideRoots(asset)) {
            shipment_.linkedIn.push_back(asset.path);
        }
    }

    /// Adds each URN in a setting or a built-in model. `weft check` counts only some as references, but code can
    /// resolve any text.
    void addUrnsOfSettingsAndPlugins() {
        for (const std::string& name : game_.config().names()) {
            try {
                for (const Setting& setting : game_.config().list(name)) {
                    graph_.addUrnsIn({}, setting.text, setting.where, web());
                }
            } catch (const Error& error) {
                checkDiagnostics_.report(error.diagnostic());
            }
        }
        for (const std::string& name : game_.registry().names<BuiltInModel>()) {
            graph_.addUrnsIn({}, game_.registry().find<BuiltInModel>(name)->text, {"model " + name}, web());
        }
    }

    void followReferences() {
        for (; !queue_.empty(); queue_.pop_front()) {
            const std::string user = queue_.front();
            if (const auto found = candidates_.find(user); found != candidates_.end()) {
                addUnlistedUses(*found->second.asset);
            }
            if (const auto uses = graph_.uses().find(user); uses != graph_.uses().end()) {
                for (const auto& [file, use] : uses->second) {
                    followUse(file, use);
                }
            }
        }
    }

    void followUse(const std::string& file, const AssetUse& use) {
        const auto used = candidates_.find(file);
        if (used == candidates_.end() || !carryIfAllowed(used->second, use) || use.kind != AssetUse::Kind::Matched) {
            return;
        }
        // The report lists only files that the URN matched by a tag, and not by their own name.
        const AssetInfo& asset = *used->second.asset;
        if (!use.urn.empty() && !foldCase(use.urn).ends_with(':' + foldCase(asset.name))) {
            shipment_.matched.try_emplace(use.urn, MatchedFiles{use.where}).first->second.paths.push_back(asset.path);
        }
    }

    /// Adds an asset's other variants, which a player may choose, and the URNs that its type does not list.
    void addUnlistedUses(const AssetInfo& asset) {
        for (const AssetInfo* other : web().resolve(Urn{{asset.name}})) {
            if (sameName(other->name, asset.name) && sameName(extensionOf(other->path), extensionOf(asset.path)) &&
                !std::ranges::equal(other->variants(), asset.variants())) {
                graph_.add(asset.file(), other->file(), {AssetUse::Kind::AtStart});
            }
        }
        if (!isTagged(asset, {kScriptTag})) {
            graph_.addUrnsIn(asset.file(), searchableText(asset, web()), {asset.file()}, web());
        }
    }

    /// A licence is carried if it lies beside or above a carried file.
    void addLicences() {
        std::set<std::string> fontFolders;
        for (const auto& [file, candidate] : candidates_) {
            if (candidate.isCarried && isTagged(*candidate.asset, {"font"})) {
                fontFolders.insert(folderOf(file));
            }
        }
        for (auto& [file, candidate] : candidates_) {
            if (!isLicence(file, fontFolders.contains(folderOf(file)))) {
                continue;
            }
            const std::string folder = folderOf(file) + '/';
            const auto below = shipment_.pathsOfCarried.lower_bound(folder);
            if (below != shipment_.pathsOfCarried.end() && below->first.starts_with(folder)) {
                carryIfAllowed(candidate, {AssetUse::Kind::Matched});
            }
        }
    }

    /// The game's settings and plugins. They lie in the default root, but an export writes them outside the pack.
    [[nodiscard]] std::set<std::string> nonAssetFiles() const {
        std::set<std::string> files{locatePath("Config.ini", game_.folder()),
                                    locatePath("ConfigCommon.ini", game_.folder())};
        for (const std::string& plugin : game_.plugins()) {
            files.insert(game_.pluginFile(plugin));
        }
        return files;
    }

    [[nodiscard]] static LeftOutReason reasonFor(const Candidate& candidate) {
        if (candidate.isExcluded || candidate.isBuilt) {
            return candidate.isExcluded ? LeftOutReason::Excluded : LeftOutReason::BuildFolder;
        }
        const std::optional<PrivateMatch>& privateMatch =
            candidate.contentMatch ? candidate.contentMatch : candidate.privateMatch;
        return privateMatch ? privateMatch->reason : LeftOutReason::Unreferenced;
    }

    void listLeftOut() {
        const std::set<std::string> nonAssets = nonAssetFiles();
        std::set<std::string> left;
        for (const auto& [file, candidate] : candidates_) {
            if (!candidate.isCarried && !nonAssets.contains(file)) {
                shipment_.leftOut.push_back({file, candidate.asset->path, reasonFor(candidate)});
                left.insert(file);
            }
        }
        // Past its limit Diagnostics only counts faults, so their files are unknown.
        const bool isComplete = checkDiagnostics_.all().size() < Diagnostics::kMaxKept;
        std::ranges::copy_if(checkDiagnostics_.all(), std::back_inserter(shipment_.faults),
                             [&](const Diagnostic& each) { return !isComplete || !left.contains(each.where.file); });
        if (!isComplete && checkDiagnostics_.errorCount() > 0) {
            shipment_.faults.insert(shipment_.faults.begin(),
                                    {Severity::Error,
                                     {},
                                     "the check found too many faults to tell which matter",
                                     "list the folders that are no part of the game under [PathTagger.Ignore]"});
        }
    }

    Game& game_;
    Diagnostics checkDiagnostics_;
    AssetLibrary assets_;
    ReferenceGraph graph_;
    AssetLocations locations_;
    /// A web with no roots and no settings, which knows only Weft's own extensions.
    AssetWeb builtIn_;
    ShippingGlobs include_;
    ShippingGlobs exclude_;
    /// Every asset, by its `file()`.
    std::map<std::string, Candidate> candidates_;
    /// The carried files whose references are still to be followed. An empty name stands for settings and plugins.
    std::deque<std::string> queue_;
    Shipment shipment_;
};

} // namespace

Shipment planShipment(Game& game) {
    return ShipmentPlanner(game).plan();
}

} // namespace weft::detail
