#include "shipment.hpp"

#include "shipping_globs.hpp"

#include <weft/assets/assets.hpp>
#include <weft/check/check.hpp>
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

/// The text of an asset that may be one. If it cannot be read, packing says so.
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

/// One asset while the choice is made.
struct Candidate {
    const AssetInfo* asset = nullptr;
    /// What its own path shows.
    std::optional<PrivateSign> sign;
    /// What the file is that it links to, where its own path shows nothing.
    std::optional<PrivateSign> hiddenSign;
    bool isBuilt = false;
    bool isExcluded = false;
    /// Whether the game can load it by a name that nothing declares.
    bool isLoadable = false;
    bool isCarried = false;
};

class Chooser {
public:
    explicit Chooser(Game& game)
        : game_(game), assets_(openAssets(game.folder(), game.config(), game.registry(), checked_)),
          graph_(checkGame(game, assets_, checked_).references), places_(web()),
          builtIn_(WebSettings{.gameFolder = platform::kNullDevice}, checked_),
          include_(game.config(), "Export.Include", game.folder()),
          exclude_(game.config(), "Export.Exclude", game.folder()) {}

    Shipment choose() {
        for (const AssetInfo& asset : web().assets()) {
            candidates_[asset.file()] = examine(asset);
        }
        for (auto& [file, candidate] : candidates_) {
            if (isIncluded(candidate)) {
                carry(candidate);
            } else if (candidate.isLoadable) {
                offer(candidate, {AssetUse::Kind::Matched});
            }
        }
        addUrnsOfSettingsAndPlugins();
        waiting_.emplace_front();
        followReferences();
        addLicences();
        include_.reportIdle(game_.diagnostics());
        exclude_.reportIdle(game_.diagnostics());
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
                            .sign = privateSignIn(asset.path, isData),
                            .isBuilt = places_.isInBuildFolder(asset),
                            .isExcluded = exclude_.fitOf(asset) != ShippingGlobs::Fit::None};
        if (loaded.type == nullptr) {
            // A kind that the game's own MimeTagger.ini adds, which its code may read with no type.
            candidate.isLoadable = hasKind && !isGeneric && (asset.isAbsent() || builtIn_.tagsFor(asset.path).empty());
        } else if (loaded.type->name == "json") {
            // Any JSON loads, but only a sheet has an image.
            candidate.isLoadable = !loaded.references().empty();
        } else {
            candidate.isLoadable = loaded.type->name != kScriptTag;
        }
        if (candidate.sign && loaded.data && hasKind && (!isGeneric || !loaded.references().empty()) &&
            loaded.type->name != kScriptTag) {
            // It has proved to be of its kind, such as a game's own `.key` of key frames, or the sheet `token.json`.
            candidate.sign.reset();
        }
        if (const std::string target = AssetPlaces::linkTargetOf(asset); !target.empty() && !candidate.sign) {
            const bool isProven = loaded.data && !isData;
            const bool isAlike = sameName(extensionOf(target), extensionOf(asset.path));
            candidate.hiddenSign = isProven && isAlike ? std::nullopt : privateSignIn(target, !isProven);
            if (!isProven && !candidate.hiddenSign && ('/' + target).find("/.") != std::string::npos) {
                // Programs keep their keys in hidden files.
                candidate.hiddenSign = PrivateSign{LeftOutReason::Key};
            }
            candidate.isLoadable = candidate.isLoadable && (isAlike || isProven);
        }
        return candidate;
    }

    [[nodiscard]] bool isKey(const Candidate& candidate) const {
        const auto shows = [](const auto& sign) { return sign && sign->reason == LeftOutReason::Key; };
        return shows(candidate.sign) || shows(candidate.hiddenSign) ||
               holdsPrivateKey(searchableText(*candidate.asset, web()));
    }

    [[nodiscard]] bool isIncluded(const Candidate& candidate) {
        using Fit = ShippingGlobs::Fit;
        const Fit fit = include_.fitOf(*candidate.asset);
        return fit >= (candidate.isBuilt ? Fit::InFolder : Fit::Anywhere) && !candidate.isExcluded &&
               (fit == Fit::ByName || !isKey(candidate));
    }

    /// Whether a use outweighs what the file's own path and place say against it.
    [[nodiscard]] static bool outweighs(const AssetUse& use, const Candidate& candidate) {
        if (use.kind == AssetUse::Kind::Named) {
            return true;
        }
        const std::optional<PrivateSign>& sign = candidate.sign;
        // `urn:text:notes_*` does mean notes_1.txt.
        return !candidate.isBuilt &&
               (!sign || (!sign->word.empty() && (use.kind == AssetUse::Kind::AtStart ||
                                                  foldCase(use.urn).find(sign->word) != std::string::npos)));
    }

    /// Carries a file for one use of it, unless something speaks against that. Says whether it did.
    bool offer(Candidate& candidate, const AssetUse& use) {
        if (candidate.isCarried || !outweighs(use, candidate)) {
            return false;
        }
        if (!candidate.isExcluded && !candidate.hiddenSign &&
            holdsPrivateKey(searchableText(*candidate.asset, web()))) {
            candidate.hiddenSign = PrivateSign{LeftOutReason::Key};
        }
        if (!candidate.isExcluded && !candidate.hiddenSign) {
            carry(candidate);
        } else if (use.kind == AssetUse::Kind::Named) {
            refuse(candidate, use);
        }
        return candidate.isCarried;
    }

    void refuse(const Candidate& candidate, const AssetUse& use) {
        const std::string& path = candidate.asset->path;
        if (candidate.isExcluded) {
            game_.diagnostics().error(use.where, fmt::format("this needs {}, which [Export] Exclude holds back", path),
                                      "take it off that list, or hold back what refers to it too");
            return;
        }
        const std::string target = AssetPlaces::linkTargetOf(*candidate.asset);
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
        waiting_.push_back(asset.file());
        if (places_.isOutsideRoots(asset)) {
            shipment_.linkedIn.push_back(asset.path);
        }
    }

    /// Code can resolve any text as a URN, so those count too that `weft check` does not hold to be references.
    void addUrnsOfSettingsAndPlugins() {
        for (const std::string& name : game_.config().names()) {
            try {
                for (const Setting& setting : game_.config().list(name)) {
                    graph_.addUrnsIn({}, setting.text, setting.where, web());
                }
            } catch (const Error& error) {
                checked_.report(error.diagnostic());
            }
        }
        for (const std::string& name : game_.registry().names<BuiltInModel>()) {
            graph_.addUrnsIn({}, game_.registry().find<BuiltInModel>(name)->text, {"model " + name}, web());
        }
    }

    void followReferences() {
        for (; !waiting_.empty(); waiting_.pop_front()) {
            const std::string user = waiting_.front();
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
        if (used == candidates_.end() || !offer(used->second, use) || use.kind != AssetUse::Kind::Matched) {
            return;
        }
        // One that the URN names is no surprise.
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
                offer(candidate, {AssetUse::Kind::Matched});
            }
        }
    }

    /// The game's settings and plugins, which lie in the default root, and which an export carries in its own way.
    [[nodiscard]] std::set<std::string> filesCarriedApart() const {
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
        const std::optional<PrivateSign>& sign = candidate.hiddenSign ? candidate.hiddenSign : candidate.sign;
        return sign ? sign->reason : LeftOutReason::Unreferenced;
    }

    void listLeftOut() {
        const std::set<std::string> apart = filesCarriedApart();
        std::set<std::string> left;
        for (const auto& [file, candidate] : candidates_) {
            if (!candidate.isCarried && !apart.contains(file)) {
                shipment_.leftOut.push_back({file, candidate.asset->path, reasonFor(candidate)});
                left.insert(file);
            }
        }
        // Past its limit a check only counts its faults, and nobody can tell which files they were in.
        const bool isComplete = checked_.all().size() < Diagnostics::kMaxKept;
        std::ranges::copy_if(checked_.all(), std::back_inserter(shipment_.faults),
                             [&](const Diagnostic& each) { return !isComplete || !left.contains(each.where.file); });
        if (!isComplete && checked_.errorCount() > 0) {
            shipment_.faults.insert(shipment_.faults.begin(),
                                    {Severity::Error,
                                     {},
                                     "the check found too many faults to tell which matter",
                                     "list the folders that are no part of the game under [PathTagger.Ignore]"});
        }
    }

    Game& game_;
    Diagnostics checked_;
    AssetLibrary assets_;
    ReferenceGraph graph_;
    AssetPlaces places_;
    /// A web with no roots and no settings, which knows only Weft's own extensions.
    AssetWeb builtIn_;
    ShippingGlobs include_;
    ShippingGlobs exclude_;
    /// By `file()`.
    std::map<std::string, Candidate> candidates_;
    /// The carried files whose references are still to be followed. An empty name stands for settings and plugins.
    std::deque<std::string> waiting_;
    Shipment shipment_;
};

} // namespace

Shipment planShipment(Game& game) {
    return Chooser(game).choose();
}

} // namespace weft::detail
