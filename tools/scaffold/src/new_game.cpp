#include <weft/assets/assets.hpp>
#include <weft/assets/id_recorder.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/platform/files.hpp>
#include <weft/scaffold/new_game.hpp>
#include <weft/standard/standard.hpp>
#include <weft/text/ini.hpp>

#include <kPythonStubs.inc>
#include <kTemplateFiles.inc>

#include <algorithm>
#include <map>
#include <ranges>
#include <tuple>

namespace weft {
namespace {

/// The content of each file of a new game, by its path from the game's folder.
using GameFiles = std::map<std::string, std::string>;

/// The files of a new game that IdRecorder writes, and that are therefore in no template.
const std::array<std::string, 2> kRecordFiles{"assets/asset-ids.tsv", "assets/.gitattributes"};

/// The `[Game] Name` for a folder. A folder's name may hold any byte but a slash, and a setting only one line of UTF-8.
std::string gameNameFor(const std::string& folder) {
    const std::string folderName = fileNameOf(folder);
    std::string name;
    for (std::string_view rest = folderName; !rest.empty();) {
        const char32_t character = takeCharacter(rest).value_or(U'\uFFFD');
        appendCharacter(name, character < U' ' || character == U'\x7F' ? U' ' : character);
    }
    return trim(name).empty() ? "Game" : std::string(trim(name));
}

GameFiles templateFiles(GameLanguage language, const std::string& gameName) {
    GameFiles files;
    const auto addLayer = [&files](std::string_view layer) {
        for (const EmbeddedFile& file : kTemplateFiles) {
            if (file.name.starts_with(layer)) {
                files[std::string(file.name.substr(layer.size()))] = file.bytes;
            }
        }
    };
    addLayer("templates/common/");
    if (language == GameLanguage::Cpp) {
        addLayer("templates/cpp/");
    } else {
        addLayer("templates/python/");
        // Pyright, and the editors that are built on it, look for stubs in `typings` by default.
        for (const EmbeddedFile& stub : kPythonStubs) {
            files["typings/weft/" + std::string(stub.name)] = stub.bytes;
        }
    }
    const std::string configFile(Game::kConfigFile);
    files[configFile] = withIniEntry({files.at(configFile), configFile}, {"Game", "Name", escapeMacros(gameName)});
    return files;
}

/// Whether anything has this path. Unlike `isFile`, it also sees a broken link.
bool pathExists(const std::string& path) {
    return platform::linkStatusOf(path).exists();
}

/// The files and folders that writing `paths` will make, each folder before what it holds. Throws if one is in the way.
std::vector<std::string> planPaths(const std::string& folder, const std::vector<std::string>& paths) {
    std::vector<std::string> created;
    for (const std::string& path : paths) {
        // Weft reads names in any letter case, so a config.ini would be hidden by a new Config.ini.
        if (const std::string other = locatePath(path, folder); pathExists(other) && other.starts_with(folder)) {
            throw Error({other}, "this is in the way of the new game, so nothing was written", "name another folder");
        }
        std::string parent = absolutePath(path, folder);
        for (; !pathExists(parent); parent = folderOf(parent)) {
            created.push_back(parent);
        }
        if (!isFolder(parent)) {
            throw Error({parent}, "this is no folder, so nothing was written", "name another folder");
        }
    }
    std::ranges::sort(created);
    return created;
}

void recordIds(const std::string& folder) {
    Game game({.folder = folder, .sink = {}});
    addStandardPlugins(game);
    IdRecorder(webSettings(game.folder(), game.config(), game.registry()), game.diagnostics()).update();
    if (const Diagnostic* fault = game.diagnostics().firstError()) {
        throw Error(*fault);
    }
}

void writeFiles(const std::string& folder, const GameFiles& files) {
    // Config.ini is written last, so that a folder that has it has the whole game.
    std::vector<std::pair<std::string, std::string>> ordered(files.begin(), files.end());
    std::ranges::stable_partition(ordered, [](const auto& file) { return file.first != Game::kConfigFile; });
    for (const auto& [path, bytes] : ordered) {
        const std::string target = absolutePath(path, folder);
        writeFile(target, bytes);
        if (const std::error_code error =
                bytes.starts_with("#!") ? platform::makeExecutable(target) : std::error_code()) {
            throw Error({target}, "cannot make this file executable: " + error.message());
        }
    }
}

} // namespace

void createGame(const std::string& folder, GameLanguage language) {
    const std::string top = realPath(folder);
    const GameFiles files = templateFiles(language, gameNameFor(top));
    std::vector<std::string> paths;
    for (const auto& [path, bytes] : files) {
        // A file with the template's own bytes is no conflict, since an interrupted `weft new` may have left it.
        const std::string file = absolutePath(path, top);
        if (path == Game::kConfigFile || !isFile(file) || platform::statusOf(file).size != bytes.size() ||
            readFile(file) != bytes) {
            paths.push_back(path);
        }
    }
    paths.insert(paths.end(), kRecordFiles.begin(), kRecordFiles.end());
    const std::vector<std::string> created = planPaths(top, paths);
    try {
        writeFiles(top, files);
        recordIds(top);
    } catch (...) {
        for (const std::string& path : created | std::views::reverse) {
            std::ignore = isFolder(path) ? platform::removeFolder(path) : platform::removeFile(path);
        }
        throw;
    }
}

} // namespace weft
