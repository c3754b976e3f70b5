// The manual as data: the README, docs/ and the samples' READMEs.
#pragma once

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <sstream>

namespace weft::testing {

/// What stands between two fences.
struct CodeBlock {
    std::string language;
    std::string text;
    int line = 0;
};

struct ManualPage {
    /// From the top of the sources.
    std::string name;
    std::string text;
    /// The text outside the blocks.
    std::string prose;
    std::vector<CodeBlock> blocks;
};

inline std::string inSources(const std::string& name) {
    return absolutePath(name, WEFT_SOURCE_FOLDER);
}

inline ManualPage readPage(const std::string& name) {
    ManualPage page{name, readFile(inSources(name))};
    std::istringstream lines(page.text);
    bool isInBlock = false;
    int number = 1;
    for (std::string line; std::getline(lines, line); ++number) {
        if (!line.starts_with("```")) {
            (isInBlock ? page.blocks.back().text : page.prose) += line + '\n';
            continue;
        }
        isInBlock = !isInBlock;
        if (isInBlock) {
            page.blocks.push_back({line.substr(3), "", number + 1});
        }
    }
    return page;
}

inline std::vector<ManualPage> readManual() {
    std::vector<ManualPage> pages{readPage("README.md")};
    for (const std::string& name : listFolder(inSources("docs"))) {
        if (name.ends_with(".md")) {
            pages.push_back(readPage("docs/" + name));
        }
    }
    for (const std::string& sample : listFolder(inSources("samples"))) {
        if (const std::string name = "samples/" + sample + "/README.md"; isFile(inSources(name))) {
            pages.push_back(readPage(name));
        }
    }
    return pages;
}

/// Each piece of a text that lies between `open` and the next `close`.
inline std::vector<std::string> piecesBetween(const std::string& text, std::string_view open, std::string_view close) {
    std::vector<std::string> pieces;
    for (std::size_t start = text.find(open); start != std::string::npos;) {
        start += open.size();
        const std::size_t end = std::min(text.find(close, start), text.size());
        pieces.push_back(text.substr(start, end - start));
        start = text.find(open, end + (open == close ? close.size() : 0));
    }
    return pieces;
}

} // namespace weft::testing
