#include "run_dependencies.hpp"

#include <weft/core/files.hpp>
#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>
#include <weft/core/version.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::size_t kShownAssets = 20;

std::string keyOfOverride(std::string_view assignment) {
    return foldCase(trim(assignment.substr(0, assignment.find('='))));
}

/// Whether a setting concerns only this machine or this launch, and so never changes a step.
bool isLocalSetting(const std::string& folded) {
    return folded == "game.threads" || folded == "game.simd" || folded == "assetweb.watch" ||
           folded.starts_with("inspector.");
}

bool affectsSimulation(const std::string& name) {
    const std::string folded = foldCase(name);
    return !isLocalSetting(folded) && !folded.starts_with("window.") && !folded.starts_with("audio.") &&
           !folded.starts_with("soak.") && folded != "input.padnoise";
}

/// A setting's value with the game's folder left out, since the game may lie elsewhere when it is replayed.
std::string portableValue(Game& game, const std::string& name) {
    std::vector<std::string> texts;
    for (const Setting& setting : game.config().effective(name)) {
        const bool isInGame = (setting.text + '/').starts_with(game.folder() + '/');
        texts.push_back(isInGame ? '.' + setting.text.substr(game.folder().size()) : setting.text);
    }
    return join(texts);
}

/// Calls `show(name, a, b)` for each name of either map, with null for the side that lacks it.
template <class T, class Show>
void forEachPair(const Assoc<T>& first, const Assoc<T>& second, const Show& show) {
    Assoc<std::pair<const T*, const T*>> pairs;
    for (const auto& [name, value] : first) {
        pairs[name].first = &value;
    }
    for (const auto& [name, value] : second) {
        pairs[name].second = &value;
    }
    for (const auto& [name, pair] : pairs) {
        show(name, pair.first, pair.second);
    }
}

std::vector<std::string> describeAssets(const RunDependencies& first, const RunDependencies& second,
                                        std::uint64_t segment, const RunNames& names) {
    std::vector<std::string> changed;
    std::vector<std::string> unshared;
    forEachPair(first.assets, second.assets, [&](const std::string& urn, const UsedAsset* a, const UsedAsset* b) {
        if (a == nullptr || b == nullptr) {
            if ((a != nullptr ? a : b)->segment <= segment) {
                unshared.push_back(
                    fmt::format("the asset {} is used only {}", urn, a != nullptr ? names.first : names.second));
            }
        } else if (!std::ranges::includes(a->hashes, b->hashes) && !std::ranges::includes(b->hashes, a->hashes)) {
            changed.push_back(fmt::format("the asset {} has changed", urn));
        }
    });
    if (const std::size_t count = unshared.size(); count > kShownAssets) {
        unshared.resize(kShownAssets);
        unshared.back() = fmt::format("{} more assets are used by only one of the runs", count - kShownAssets + 1);
    }
    changed.insert(changed.end(), unshared.begin(), unshared.end());
    return changed;
}

} // namespace

void RunDependencies::add(const AssetRead& use, std::uint64_t segment) {
    assets.try_emplace(use.urn, UsedAsset{.segment = segment}).first->second.hashes.insert(use.hash);
}

bool mayEmbed(const AssetInfo& asset) {
    return !sameName(extensionOf(asset.path), "py") && std::ranges::count(asset.tags, "python-behavior") == 0;
}

void requireRoomFor(const AssetRead& use, std::size_t count) {
    if (count > kMaxUses || use.urn.size() > kMaxUrnBytes) {
        throw Error(fmt::format("the run uses over {} assets, or a URN of over {} bytes", kMaxUses, kMaxUrnBytes));
    }
}

RunSetup setupOf(Game& game, const std::vector<std::string>& overrides) {
    RunSetup setup{.weftVersion = WEFT_VERSION};
    std::ranges::copy_if(overrides, std::back_inserter(setup.overrides),
                         [](const std::string& each) { return !isLocalSetting(keyOfOverride(each)); });
    for (const std::string& name : game.config().names()) {
        try {
            if (affectsSimulation(name)) {
                setup.settings[name] = portableValue(game, name);
            }
        } catch (const Error& error) {
            setup.settings[name] = error.diagnostic().message;
        }
    }
    for (const std::string& name : game.plugins()) {
        // Weft's own, such as the window, go with its version.
        if (!name.starts_with("weft.") && !name.starts_with("weft_")) {
            setup.plugins[name] = hashPlugin(game, name);
        }
    }
    return setup;
}

std::uint64_t hashPlugin(const Game& game, const std::string& name) {
    try {
        const std::string file = game.pluginFile(name);
        return file.empty() ? 0 : hashBytes(readFile(file));
    } catch (const Error&) {
        return 0;
    }
}

std::uint64_t hashAsset(std::string bytes) {
    std::erase(bytes, '\r');
    return hashBytes(bytes);
}

std::vector<std::string> overridesFor(const RunSetup& recorded, const std::vector<std::string>& own) {
    std::vector<std::string> overrides;
    const auto overlay = [&overrides](const std::vector<std::string>& layer) {
        for (const std::string& assignment : layer) {
            std::erase_if(overrides,
                          [&](const std::string& each) { return keyOfOverride(each) == keyOfOverride(assignment); });
        }
        overrides.insert(overrides.end(), layer.begin(), layer.end());
    };
    overlay(recorded.overrides);
    // No Weft records these, but a file may have been forged.
    std::erase_if(overrides, [](const std::string& each) { return isLocalSetting(keyOfOverride(each)); });
    if (const auto seed = recorded.settings.find("Game.Seed"); seed != recorded.settings.end()) {
        overlay({"Game.Seed=" + seed->second});
    }
    overlay(own);
    overlay({"AssetWeb.Watch=false"});
    return overrides;
}

std::vector<std::string> describeDifferences(const RunDependencies& first, const RunDependencies& second,
                                             std::uint64_t segment, const RunNames& names) {
    std::vector<std::string> sentences = describeAssets(first, second, segment, names);
    const auto compare = [&](const std::string& what, const std::string* a, const std::string* b) {
        const auto quoted = [](const std::string* text) { return text != nullptr ? '"' + *text + '"' : "not set"; };
        if (quoted(a) != quoted(b)) {
            sentences.push_back(
                fmt::format("{} is {} {}, and {} {}", what, quoted(a), names.first, quoted(b), names.second));
        }
    };
    forEachPair(first.setup.settings, second.setup.settings,
                [&](const std::string& name, const auto* a, const auto* b) { compare("the setting " + name, a, b); });
    forEachPair(first.setup.plugins, second.setup.plugins, [&](const std::string& name, const auto* a, const auto* b) {
        if (a == nullptr || b == nullptr) {
            sentences.push_back(
                fmt::format("the plugin {} is loaded only {}", name, a != nullptr ? names.first : names.second));
        } else if (*a != *b) {
            sentences.push_back(fmt::format("the plugin {} is another build", name));
        }
    });
    compare("Weft's version", &first.setup.weftVersion, &second.setup.weftVersion);
    return sentences;
}

} // namespace weft::detail
