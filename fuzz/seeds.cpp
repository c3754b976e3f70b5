#include "seeds.hpp"

#include <weft/core/files.hpp>
#include <weft/text/encoding.hpp>

#include <algorithm>
#include <set>

namespace weft::fuzz {
namespace {

/// Larger seeds slow a run down, and reach no more code.
constexpr std::size_t kMaxSeedBytes = 80'000;

void listFiles(const std::string& folder, std::vector<std::string>& files) {
    for (const std::string& name : listFolder(folder)) {
        const std::string path = absolutePath(name, folder);
        if (!isFolder(path)) {
            files.push_back(path);
        } else if (name != "build" && !name.starts_with('.')) {
            listFiles(path, files);
        }
    }
}

std::vector<std::string> filesUnder(const std::vector<std::string>& folders) {
    std::vector<std::string> files;
    for (const std::string& folder : folders) {
        listFiles(absolutePath(folder, WEFT_SOURCE_FOLDER), files);
    }
    return files;
}

bool isWordLetter(char letter) {
    return letter > ' ' && letter < 127 && letter != '\\' && letter != '"';
}

} // namespace

Seeds filesEndingIn(const std::vector<std::string>& endings) {
    static const std::vector<std::string> kFiles =
        filesUnder({"fuzz", "media", "samples", "services", "tests/golden", "tools"});
    Seeds seeds;
    for (const std::string& file : kFiles) {
        if (std::ranges::any_of(endings, [&file](const std::string& ending) { return file.ends_with(ending); })) {
            seeds.push_back(readFile(file));
        }
    }
    std::erase_if(seeds, [](const std::string& seed) { return seed.size() > kMaxSeedBytes; });
    return seeds;
}

Seeds examplesStarting(const std::string& start) {
    Seeds seeds;
    for (const std::string& file : filesUnder({"docs"})) {
        const std::string page = file.ends_with(".md") ? readFile(file) : "";
        for (std::size_t at = 0; (at = page.find("```" + start, at)) != std::string::npos;) {
            const std::size_t first = page.find('\n', at) + 1;
            at = page.find("```", first);
            seeds.push_back(page.substr(first, at - first));
        }
    }
    return seeds;
}

std::vector<std::string> wordsIn(const std::vector<std::string>& folders) {
    std::set<std::string> words;
    for (const std::string& file : filesUnder(folders)) {
        const std::string code = file.ends_with("pp") ? readFile(file) : "";
        for (std::size_t quote = 0; (quote = code.find('"', quote)) != std::string::npos;) {
            const auto first = code.begin() + static_cast<std::ptrdiff_t>(++quote);
            const std::string word(first, std::find_if_not(first, code.end(), isWordLetter));
            if (!word.empty() && word.size() < 48 && code[quote + word.size()] == '"' && !word.ends_with(".hpp")) {
                words.insert(word);
            }
        }
    }
    return {words.begin(), words.end()};
}

Seeds joined(Seeds first, const Seeds& second) {
    first.insert(first.end(), second.begin(), second.end());
    return first;
}

} // namespace weft::fuzz
