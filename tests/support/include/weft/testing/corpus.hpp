// Real files from other tools, which lie outside the project: in `$WEFT_CORPUS`, or else `../shared/corpus`.
#pragma once

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <map>
#include <string>

namespace weft::testing {

/// The folder of the corpus, which may not exist.
inline std::string corpusFolder() {
    const std::string chosen = environmentVariable("WEFT_CORPUS");
    return absolutePath(chosen.empty() ? "../shared/corpus" : chosen, WEFT_SOURCE_FOLDER);
}

/// The rows of the corpus's EXPECT.tsv: by file, then by fact.
inline std::map<std::string, std::map<std::string, std::string>> corpusFacts() {
    const std::string table = readFile(corpusFolder() + "/EXPECT.tsv");
    std::map<std::string, std::map<std::string, std::string>> facts;
    for (const std::string_view line : split(table, "\n")) {
        if (const auto cells = split(line, "\t"); cells.size() == 3) {
            facts[std::string(cells[0])][std::string(cells[1])] = cells[2];
        }
    }
    return facts;
}

} // namespace weft::testing

/// Skips the test, saying why, if there is no corpus.
#define WEFT_REQUIRE_CORPUS()                                                                                          \
    if (!::weft::isFolder(::weft::testing::corpusFolder()))                                                            \
    GTEST_SKIP() << "there is no corpus at " << ::weft::testing::corpusFolder()
