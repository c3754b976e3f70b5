#include "private_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

/// The patterns of one kind of private file. Each list has a space before and after every item.
struct PrivatePatterns {
    LeftOutReason reason;
    std::string_view extensions;
    std::string_view fileNames;
    /// The words that match anywhere in a name.
    std::string_view words;
    /// The words that match only at the end of a name: `api_token` is a key, and `token_rules` is not.
    std::string_view lastWords;
};

constexpr std::array kPrivatePatterns{
    PrivatePatterns{LeftOutReason::Key, " asc env gpg jks kdbx key keystore p12 p8 pem pfx pgp ppk ",
                    " id_dsa id_ecdsa id_ed25519 id_rsa ",
                    " accesskey apikey apikeys clientsecret credential credentials creds passwd privatekey secretkey "
                    "serviceaccount signingkey ",
                    " login passphrase password passwords secret secrets signing token "},
    PrivatePatterns{
        LeftOutReason::Source,
        " a bat c cc cmake cpp cs cxx go h hh hpp inl ipynb java mk o ps1 pyc pyi rs sh sln so vcxproj ",
        " cmakecache.txt cmakelists.txt cmakepresets.json cmakeuserpresets.json compile_commands.json makefile "
        "package-lock.json package.json pyrightconfig.json requirements.txt setup.py ",
        " ", " "},
    PrivatePatterns{
        LeftOutReason::WorkingArt,
        " afdesign afphoto ai als ase aseprite aup aup3 blend blend1 clip flp kra ldtk mmpz ora psb psd pxo rpp svg "
        "tps xcf ",
        " ", " ", " "},
    PrivatePatterns{LeftOutReason::Note, " doc docx ods odt pdf xls xlsx ", " ", " notes readme todo ",
                    " ideas private "}};

bool isListed(std::string_view list, const std::string& item) {
    return !item.empty() && list.find(' ' + item + ' ') != std::string_view::npos;
}

/// The words of a name in lower case, and each two neighbours joined, so that `API_Key` and `apiKey` give `apikey`.
std::vector<std::string> wordsOfName(std::string_view name) {
    std::string spaced;
    for (const char letter : name) {
        const bool followsLower = !spaced.empty() && spaced.back() >= 'a' && spaced.back() <= 'z';
        spaced.append(followsLower && letter >= 'A' && letter <= 'Z' ? " " : "").push_back(letter);
    }
    spaced = foldCase(spaced);
    std::vector<std::string> words;
    std::string previous;
    for (const std::string_view word : split(spaced, " _-()0123456789")) {
        words.push_back(previous + std::string(word));
        previous = words.emplace_back(word);
    }
    return words;
}

} // namespace

bool hasGenericExtension(const std::string& path) {
    const std::string extension = foldCase(extensionOf(path));
    return extension.empty() || isListed(" cfg conf csv ini json log md py toml txt xml yaml yml ", extension);
}

std::optional<PrivateMatch> privateMatchIn(const std::string& path, bool readsWords) {
    const std::string name = foldCase(fileNameOf(path));
    for (const PrivatePatterns& patterns : kPrivatePatterns) {
        if (isListed(patterns.extensions, extensionOf(name)) || isListed(patterns.fileNames, name)) {
            return PrivateMatch{patterns.reason};
        }
    }
    return readsWords ? privateWordIn(path) : std::nullopt;
}

std::optional<PrivateMatch> privateWordIn(const std::string& path) {
    for (const PrivatePatterns& patterns : kPrivatePatterns) {
        for (const std::string_view name : split(path, "/.")) {
            const std::vector<std::string> words = wordsOfName(name);
            for (const std::string& word : words) {
                if (isListed(patterns.words, word) || (word == words.back() && isListed(patterns.lastWords, word))) {
                    return PrivateMatch{patterns.reason, word};
                }
            }
        }
    }
    return std::nullopt;
}

bool holdsPrivateKey(std::string_view text) {
    return text.find("PRIVATE KEY-----") != std::string_view::npos ||
           text.find("PRIVATE KEY BLOCK-----") != std::string_view::npos;
}

AssetLocations::AssetLocations(const AssetWeb& web) : ownBuild_(realPath(web.settings().gameFolder + "/build")) {
    std::set<std::string> packs;
    for (const AssetRoot& root : web.settings().roots) {
        roots_.insert(realPath(root.folder));
        if (isFile(root.folder)) {
            packs.insert(absolutePath(root.folder));
        }
    }
    for (const AssetInfo& asset : web.assets()) {
        if (packs.contains(asset.root())) {
            packed_.insert(realPath(asset.file()));
        }
    }
}

std::string AssetLocations::linkTargetOf(const AssetInfo& asset) {
    std::string path = platform::relativePath(realPath(asset.file()), realPath(asset.root()));
    if (path == asset.path) {
        return {};
    }
    while (path.starts_with("../")) {
        path.erase(0, 3);
    }
    return path;
}

bool AssetLocations::isOutsideRoots(const AssetInfo& asset) const {
    const std::string file = realPath(asset.file());
    return std::ranges::none_of(roots_, [&file](const std::string& root) { return file.starts_with(root + '/'); });
}

bool AssetLocations::isInBuildFolder(const AssetInfo& asset) {
    return isBuilt(folderOf(realPath(asset.file())));
}

bool AssetLocations::isBuilt(const std::string& folder) {
    static constexpr std::array kMarks{"CMakeCache.txt", "build.ninja", "CACHEDIR.TAG", "pyvenv.cfg", "bin/weft"};
    const auto holdsRoot = [&folder](const std::string& root) { return platform::isWithin(root, folder); };
    if (folder == platform::rootOf(folder) || roots_.contains(folder)) {
        return false;
    }
    if (const auto known = built_.find(folder); known != built_.end()) {
        return known->second;
    }
    const bool isMarked = std::ranges::any_of(
        kMarks, [&](const char* mark) { return isFile(folder + '/' + mark) || packed_.contains(folder + '/' + mark); });
    // An in-source build leaves its marker files in the game's own folder, which must not count as a build folder.
    const bool holdsGame = ownBuild_.starts_with(folder + '/') && std::ranges::any_of(roots_, holdsRoot);
    const bool isBuildFolder =
        folder == ownBuild_ || isListed(" CMakeFiles node_modules ", fileNameOf(folder)) || isMarked;
    return built_[folder] = !holdsGame && (isBuildFolder || isBuilt(folderOf(folder)));
}

} // namespace weft::detail
