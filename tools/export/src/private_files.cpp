#include "private_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

/// Each list has a space before and after every item.
struct Telltales {
    LeftOutReason reason;
    std::string_view extensions;
    std::string_view fileNames;
    /// Those that tell wherever they stand in a name.
    std::string_view words;
    /// Those that tell only at its end: `api_token` is a key, and `token_rules` is none.
    std::string_view lastWords;
};

constexpr std::array kTelltales{
    Telltales{LeftOutReason::Key, " asc env gpg jks kdbx key keystore p12 p8 pem pfx pgp ppk ",
              " id_dsa id_ecdsa id_ed25519 id_rsa ",
              " accesskey apikey apikeys clientsecret credential credentials creds passwd privatekey secretkey "
              "serviceaccount signingkey ",
              " login passphrase password passwords secret secrets signing token "},
    Telltales{LeftOutReason::Source,
              " a bat c cc cmake cpp cs cxx go h hh hpp inl ipynb java mk o ps1 pyc pyi rs sh sln so vcxproj ",
              " cmakecache.txt cmakelists.txt cmakepresets.json cmakeuserpresets.json compile_commands.json makefile "
              "package-lock.json package.json pyrightconfig.json requirements.txt setup.py ",
              " ", " "},
    Telltales{
        LeftOutReason::WorkingArt,
        " afdesign afphoto ai als ase aseprite aup aup3 blend blend1 clip flp kra ldtk mmpz ora psb psd pxo rpp svg "
        "tps xcf ",
        " ", " ", " "},
    Telltales{LeftOutReason::Note, " doc docx ods odt pdf xls xlsx ", " ", " notes readme todo ", " ideas private "}};

bool isListed(std::string_view list, const std::string& item) {
    return !item.empty() && list.find(' ' + item + ' ') != std::string_view::npos;
}

/// The words of a name in lower case, each after the pair that it ends, so that `API_Key` and `apiKey` give `apikey`.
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

std::optional<PrivateSign> privateSignIn(const std::string& path, bool readsWords) {
    const std::string name = foldCase(fileNameOf(path));
    for (const Telltales& telltales : kTelltales) {
        if (isListed(telltales.extensions, extensionOf(name)) || isListed(telltales.fileNames, name)) {
            return PrivateSign{telltales.reason};
        }
    }
    return readsWords ? privateWordIn(path) : std::nullopt;
}

std::optional<PrivateSign> privateWordIn(const std::string& path) {
    for (const Telltales& telltales : kTelltales) {
        for (const std::string_view name : split(path, "/.")) {
            const std::vector<std::string> words = wordsOfName(name);
            for (const std::string& word : words) {
                if (isListed(telltales.words, word) || (word == words.back() && isListed(telltales.lastWords, word))) {
                    return PrivateSign{telltales.reason, word};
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

AssetPlaces::AssetPlaces(const AssetWeb& web) : ownBuild_(realPath(web.settings().gameFolder + "/build")) {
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

std::string AssetPlaces::linkTargetOf(const AssetInfo& asset) {
    std::string path = platform::relativePath(realPath(asset.file()), realPath(asset.root()));
    if (path == asset.path) {
        return {};
    }
    while (path.starts_with("../")) {
        path.erase(0, 3);
    }
    return path;
}

bool AssetPlaces::isOutsideRoots(const AssetInfo& asset) const {
    const std::string file = realPath(asset.file());
    return std::ranges::none_of(roots_, [&file](const std::string& root) { return file.starts_with(root + '/'); });
}

bool AssetPlaces::isInBuildFolder(const AssetInfo& asset) {
    return isBuilt(folderOf(realPath(asset.file())));
}

bool AssetPlaces::isBuilt(const std::string& folder) {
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
    // A build in the game's own folder marks that, and a link may lead up to it.
    const bool holdsGame = ownBuild_.starts_with(folder + '/') && std::ranges::any_of(roots_, holdsRoot);
    const bool isOne = folder == ownBuild_ || isListed(" CMakeFiles node_modules ", fileNameOf(folder)) || isMarked;
    return built_[folder] = !holdsGame && (isOne || isBuilt(folderOf(folder)));
}

} // namespace weft::detail
