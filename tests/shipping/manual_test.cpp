#include "workshop.hpp"

namespace weft::testing {

using Manual = Workshop;

TEST_F(Manual, EveryLinkLeadsToAFileAndHeadingAndEveryPageIsInTheReadme) {
    const std::string links = sh(R"sh(cd "$SOURCE"; grep -oE '\]\([a-zA-Z#.][^) :]*\)' README.md docs/*.md)sh");
    const std::string readme = readFile(WEFT_SOURCE_FOLDER "/README.md");
    ASSERT_GT(split(links, "\n").size(), 100U);
    for (const std::string_view line : split(links, "\n")) {
        const std::string page = absolutePath(std::string(line.substr(0, line.find(':'))), WEFT_SOURCE_FOLDER);
        const std::string link(line.substr(line.find('(') + 1, line.size() - line.find('(') - 2));
        const std::size_t hash = link.find('#');
        const std::string target = hash == 0 ? page : absolutePath(link.substr(0, hash), folderOf(page));
        EXPECT_TRUE(isFile(target)) << line;
        if (isFile(target) && hash != std::string::npos) {
            const std::string anchors = sh(R"(sed -n 's/^#\+ //p' "$1" | tr 'A-Z ' a-z- | tr -cd 'a-z0-9_\n-')", {target});
            EXPECT_THAT(split(anchors, "\n"), ::testing::Contains(link.substr(hash + 1))) << line;
        }
    }
    for (const std::string& name : listFolder(WEFT_SOURCE_FOLDER "/docs")) {
        EXPECT_TRUE(!name.ends_with(".md") || readme.find("(docs/" + name + ')') != std::string::npos) << name;
    }
}

} // namespace weft::testing
