// Holds the manual against the product: what it names exists, and what exists is named.
#include "manual_pages.hpp"
#include "workshop.hpp"

#include <algorithm>
#include <set>

namespace weft::testing {

class Manual : public Workshop {
protected:
    [[nodiscard]] bool says(const std::string& text) const {
        return std::ranges::any_of(pages, [&](const ManualPage& page) { return holds(page.text, text); });
    }

    static bool holds(const std::string& text, const std::string& part) { return text.find(part) != std::string::npos; }

    [[nodiscard]] std::set<std::string> linesOf(const std::string& script) const {
        const std::string text = sh(script);
        const std::vector<std::string_view> lines = split(text, "\n");
        return {lines.begin(), lines.end()};
    }

    /// The anchors that GitHub gives a page's headings.
    static std::vector<std::string> anchorsOf(const ManualPage& page) {
        std::vector<std::string> anchors;
        for (const std::string& heading : piecesBetween('\n' + page.prose, "\n#", "\n")) {
            std::string& anchor = anchors.emplace_back();
            for (const char letter : heading.substr(heading.find(' ') + 1)) {
                if (letter == ' ' || letter == '-' || letter == '_') {
                    anchor += letter == '_' ? '_' : '-';
                } else if (std::isalnum(static_cast<unsigned char>(letter)) != 0) {
                    anchor += static_cast<char>(std::tolower(letter));
                }
            }
        }
        return anchors;
    }

    const std::vector<ManualPage> pages = readManual();
};

TEST_F(Manual, EveryLinkLeadsToAFileAndAHeading) {
    int count = 0;
    for (const ManualPage& page : pages) {
        for (const std::string& link : piecesBetween(page.prose, "](", ")")) {
            if (link.starts_with("https://")) {
                continue;
            }
            ++count;
            const std::size_t hash = link.find('#');
            const std::string here = inSources(page.name);
            const std::string target = hash == 0 ? here : absolutePath(link.substr(0, hash), folderOf(here));
            EXPECT_TRUE(isFile(target)) << page.name << ": " << link;
            if (isFile(target) && hash != std::string::npos) {
                EXPECT_THAT(anchorsOf(readPage(target)), ::testing::Contains(link.substr(hash + 1)))
                    << page.name << ": " << link;
            }
        }
    }
    EXPECT_GT(count, 200);
}

TEST_F(Manual, TheReadmeListsEveryPageAndSampleAndEachPictureIsShown) {
    for (const ManualPage& page : pages) {
        EXPECT_TRUE(page.name == "README.md" || holds(pages.front().text, '(' + page.name + ')')) << page.name;
    }
    for (const std::string& sample : listFolder(inSources("samples"))) {
        EXPECT_TRUE(holds(pages.front().text, '`' + sample + '`')) << sample;
    }
    for (const std::string& picture : listFolder(inSources("docs/images"))) {
        EXPECT_TRUE(says("images/" + picture + ')')) << picture;
    }
}

TEST_F(Manual, EveryPathOfTheProjectThatItNamesExists) {
    const std::set<std::string> tops{".ci",     "art",      "bench", "cmake", "docs",  "framework", "samples",
                                     "scripts", "services", "media", "src",   "tests", "tools"};
    int count = 0;
    for (const ManualPage& page : pages) {
        const std::array bases{inSources("."), folderOf(inSources(page.name)),
                               inSources("tools/scaffold/templates/common")};
        for (const std::string& code : piecesBetween(page.prose, "`", "`")) {
            const bool isPattern = code.find_first_of("* ") != std::string::npos || holds(code, "NAME");
            if (isPattern || !holds(code, "/") || !tops.contains(code.substr(0, code.find('/')))) {
                continue;
            }
            ++count;
            const auto hasIt = [&code](const std::string& base) {
                return isFile(absolutePath(code, base)) || isFolder(absolutePath(code, base));
            };
            EXPECT_TRUE(std::ranges::any_of(bases, hasIt)) << page.name << ": " << code;
        }
    }
    EXPECT_GT(count, 50);
}

TEST_F(Manual, EveryFunctionAndMemberThatItNamesIsInTheSources) {
    const std::set<std::string> words = linesOf(
        R"(cd "$SOURCE"; grep -rIohE '\w+' framework services samples scripts tools cmake tests/support | sort -u)");
    int count = 0;
    for (const ManualPage& page : pages) {
        home.write("code", join(piecesBetween(page.prose, "`", "`")));
        // A name in camelCase, one after `::`, or one that is called.
        for (const std::string& name :
             linesOf(R"(grep -oP '(?<![.\w])[a-z]+[A-Z]\w*|(?<=::)\w+|\b[a-z_]+(?=\()' code || :)")) {
            ++count;
            EXPECT_TRUE(words.contains(name)) << page.name << ": " << name;
        }
    }
    EXPECT_GT(count, 300);
}

TEST_F(Manual, HasEverySetting) {
    const std::set<std::string> names = linesOf("weft config | cut -d' ' -f1");
    ASSERT_THAT(names, ::testing::IsSupersetOf({"Game.Seed", "Window.VSync"}));
    for (const std::string& name : names) {
        const std::string section = '[' + name.substr(0, name.find('.')) + ']';
        const std::string key = name.substr(name.find('.') + 1) + '`';
        const auto hasIt = [&](const ManualPage& page) {
            return holds(page.prose, '`' + name + '`') || holds(page.prose, section + ' ' + key) ||
                   (holds(page.text, section) && holds(page.prose, '`' + key));
        };
        EXPECT_TRUE(std::ranges::any_of(pages, hasIt)) << name;
    }
}

TEST_F(Manual, HasEveryCommandAndOptionAndNoOtherOption) {
    sh(R"sh(gather() {
                weft "$@" --help | tee -a helps | sed -n '/^Subcommands:/I,/^$/s/^  \([a-z][a-z]*\).*/\1/p' |
                    while read -r command; do echo "${1:-$command}" >> commands; gather "$@" "$command"; done
            }
            gather)sh");
    const std::string commands = readPage("docs/commands.md").prose;
    for (const std::string& command : linesOf("cat commands")) {
        EXPECT_THAT(commands, ::testing::ContainsRegex("\\| `" + command + "[ `]"));
    }
    for (const std::string& command : linesOf(R"("$SOURCE/dev" help | sed -n 's/^  \([a-z][a-z]*\).*/\1/p')")) {
        EXPECT_THAT(commands, HasSubstr("| `./dev " + command));
    }

    const auto optionsIn = [this](const std::string& files) {
        return linesOf(R"(S=$SOURCE; grep -rIohE -- '--[a-z][a-z-]+' )" + files);
    };
    const std::set<std::string> named = optionsIn(R"("$S"/README.md "$S"/docs/*.md "$S"/samples/*/README.md)");
    std::set<std::string> real = optionsIn("helps");
    ASSERT_GT(real.size(), 25U);
    for (const std::string& option : real) {
        EXPECT_TRUE(named.contains(option)) << "no page has " << option;
    }
    real.merge(optionsIn(R"("$S"/dev "$S"/bench "$S"/cmake "$S"/fuzz)"));
    // CMake's and CTest's.
    real.insert({"--install", "--prefix", "--test-dir"});
    for (const std::string& option : named) {
        EXPECT_TRUE(real.contains(option)) << "nothing takes " << option;
    }
}

TEST_F(Manual, HasEveryModuleModelPropertyAndTreeNode) {
    const auto expectEach = [this](const std::string& script, const std::string& text) {
        const std::set<std::string> names = linesOf("cd \"$SOURCE\"; " + script);
        EXPECT_GT(names.size(), 20U) << script;
        for (const std::string& name : names) {
            EXPECT_TRUE(holds(text, '`' + name + '`')) << name;
        }
    };
    std::string all;
    for (const ManualPage& page : pages) {
        all += page.prose;
    }
    expectEach("ls -d framework/* services/* tools/*", readPage("docs/architecture.md").prose);
    expectEach("basename -s .flat services/*/models/*.flat", readPage("docs/models.md").prose);
    expectEach(R"(grep -ohP '<property name="\K\w+' services/*/models/*.flat)", all);
    expectEach(R"(cd "$OLDPWD"; weft show --tree-nodes | grep -oP ' ID="\K\w+')", readPage("docs/tree-nodes.md").prose);
}

} // namespace weft::testing
