#pragma once

#include <weft/assets/asset_web.hpp>
#include <weft/assets/id_recorder.hpp>
#include <weft/core/files.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>

#include <algorithm>
#include <filesystem>

namespace weft::testing {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using Strings = std::vector<std::string>;

/// ASCII text as Notepad saves it under "Unicode".
inline std::string asUtf16(std::string_view text) {
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += letter == '\n' ? std::string("\r\0\n\0", 4) : std::string{letter, '\0'};
    }
    return wide;
}

/// A game in a temporary folder, whose only root is `media` until a test says otherwise.
class GameFolder : public ::testing::Test {
protected:
    GameFolder() { std::filesystem::create_directory(folder.path("media")); }

    /// Makes files in `media`, each with its own path as its content.
    void add(const Strings& paths) const {
        for (const std::string& path : paths) {
            folder.write("media/" + path, path);
        }
    }

    /// Moves a file or a folder within `media`.
    void move(const std::string& from, const std::string& to) const {
        std::filesystem::create_directories(folderOf(folder.path("media/" + to)));
        std::filesystem::rename(folder.path("media/" + from), folder.path("media/" + to));
    }

    void remove(const std::string& path) const { std::filesystem::remove_all(folder.path("media/" + path)); }

    void setPathTagger(const std::string& text) const { folder.write("asset-web-config/PathTagger.ini", text); }

    [[nodiscard]] WebSettings settings() const {
        WebSettings all{.gameFolder = folder.path()};
        for (const std::string& root : roots) {
            all.roots.push_back({folder.path(root), {"Config.ini", 2}});
        }
        for (const std::string& tag : variants) {
            all.variants.push_back({tag, {"Config.ini", 3}});
        }
        return all;
    }

    [[nodiscard]] AssetWeb scan() { return {settings(), diagnostics}; }

    /// Brings the records up to date, and gives what changed.
    Strings record(const std::vector<IdDecision>& decisions = {}) {
        Strings changes;
        for (const IdChange& change : IdRecorder(settings(), diagnostics).update(decisions)) {
            changes.push_back(change.text());
        }
        return changes;
    }

    /// The id of the asset at a path; empty if it has none.
    [[nodiscard]] std::string idOf(const std::string& path) {
        const AssetWeb web = scan();
        const auto found = std::ranges::find(web.assets(), path, &AssetInfo::path);
        EXPECT_TRUE(found != web.assets().end()) << path << " is no asset";
        return found != web.assets().end() && found->id ? found->id.dashed() : "";
    }

    [[nodiscard]] Strings allPaths() {
        const AssetWeb web = scan();
        Strings found;
        std::ranges::transform(web.assets(), std::back_inserter(found), &AssetInfo::path);
        std::ranges::sort(found);
        return found;
    }

    /// What the web says is wrong with it.
    [[nodiscard]] std::string faults() {
        Diagnostics found;
        scan().reportFaults(found);
        return found.text();
    }

    /// The sorted paths that a URN matches.
    [[nodiscard]] Strings paths(const std::string& urn) {
        const AssetWeb web = scan();
        Strings found;
        for (const AssetInfo* asset : web.resolve(Urn::parse(urn).value())) {
            found.push_back(asset->path);
        }
        std::ranges::sort(found);
        return found;
    }

    /// The path of the one asset that a URN gives; empty if it gives none.
    [[nodiscard]] std::string one(const std::string& urn, const Strings& tags = {}) {
        const AssetWeb web = scan();
        const AssetInfo* asset = web.resolveOne(urn, {"town.xblock", 14}, diagnostics, tags);
        return asset != nullptr ? asset->path : "";
    }

    TemporaryFolder folder;
    Strings roots{"media"};
    Strings variants;
    Diagnostics diagnostics;
};

} // namespace weft::testing
