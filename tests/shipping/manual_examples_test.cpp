// Gives the manual's examples to the compiler and to the loaders. The tutorial's and the embedding page's programs are
// run by tests of their own.
#include "manual_pages.hpp"
#include "workshop.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::testing {

class ManualExamples : public Workshop {
protected:
    /// A page's C++ as a namespace. Whole declarations come first; members and statements then go into a class each.
    static std::string cppOf(const ManualPage& page, std::string& includes) {
        std::string declarations;
        std::string fragments;
        for (const CodeBlock& block : page.blocks) {
            if (block.language != "cpp") {
                continue;
            }
            std::string code = block.text;
            for (const std::string& header : piecesBetween(block.text, "#include ", "\n")) {
                includes += "#include " + header + '\n';
                code.erase(code.find("#include "), ("#include " + header).size());
            }
            const std::string first(split(code, "\n").front());
            code = fmt::format("\n#line {} \"{}\"\n{}", block.line, page.name, code);
            const bool isConstructor = first.find("(weft::Context&") != std::string::npos;
            const bool isMember = isConstructor || first.find(" override ") != std::string::npos;
            const auto opens = [&first](const char* word) { return first.starts_with(word); };
            if (!isMember && std::ranges::any_of(std::array{"class ", "struct ", "void ", "WEFT_PLUGIN"}, opens)) {
                declarations += code;
            } else {
                fragments += fmt::format("namespace at{} {{ struct {} : weft::Service {{ SCENE_MEMBERS {} }}; }}\n",
                                         block.line, isConstructor ? first.substr(0, first.find('(')) : "Example",
                                         isMember ? code : "void run() {" + code + '}');
            }
        }
        return declarations + fragments;
    }

    /// What a piece of XML that starts in some way needs around it to be a file.
    struct Setting {
        std::string_view start;
        std::string_view extension;
        std::string_view before;
        std::string_view after;
    };
    static constexpr std::array kSettings{
        Setting{"<model", "flat"},
        Setting{"<property", "flat", "<model name='Example'><mixin name='Sprite'/>", "</model>"},
        Setting{"<game", "xblock"},
        Setting{"<entity", "xblock", "<game>", "</game>"},
        Setting{"<ActionMap", "actionmap"},
        Setting{"<Sheet", "sheet"},
        Setting{"<Steering", "steering"},
        Setting{"<Desire", "steering", "<Steering>", "</Steering>"},
        Setting{"<Curve", "steering", "<Steering><Desire Type='CurveSeek'>", "</Desire></Steering>"},
        Setting{"<root", "btree"},
        Setting{"<Fallback", "btree", "<root BTCPP_format='4'><BehaviorTree ID='Example'>", "</BehaviorTree></root>"},
    };

    /// Writes a block as the file that it is an example of. Gives a command that reads that, or nothing.
    [[nodiscard]] std::string readerOf(const CodeBlock& block) const {
        const auto reader = [&](const std::string& file, const std::string& text, const std::string& command) {
            home.write(file, text);
            return command + "; rm " + file;
        };
        if (block.text.starts_with("<urn:")) {
            return reader("example.nt", block.text, "weft show example.nt");
        }
        if (block.text.starts_with("# step")) {
            return reader("keys", block.text, "weft run --headless --steps 60 --input keys");
        }
        if (block.text.starts_with("<Bindings")) {
            return reader("Bindings.xml", block.text,
                          "weft run --headless --steps 1 --user . 2>&1 | sed '/ Hero/d' >&2");
        }
        if (block.language != "xml") {
            return "";
        }
        const auto* setting = std::ranges::find_if(
            kSettings, [&block](const Setting& each) { return trim(block.text).starts_with(each.start); });
        if (setting == kSettings.end()) {
            return "echo 'kSettings does not know what kind of file this is' >&2";
        }
        const std::string file = "example." + std::string(setting->extension);
        return reader(file, fmt::format("{}{}{}", setting->before, block.text, setting->after), "weft show " + file);
    }
};

TEST_F(ManualExamples, AllCppCompiles) {
    std::string includes = "#include \"" + inSources("tests/shipping/manual_scene.hpp") + "\"\n";
    std::string code;
    int number = 0;
    for (const ManualPage& page : readManual()) {
        if (page.name != "docs/tutorial.md" && page.name != "docs/embedding.md") {
            code += fmt::format("namespace page{} {{\n{}}}\n", ++number, cppOf(page, includes));
        }
    }
    ASSERT_GT(piecesBetween(code, "#line ", "\n").size(), 20U);
    home.write("manual.cpp", includes + code);
    sh(R"(for folder in "$SOURCE"/*/*/include "$BUILD"/framework/core/include; do set -- "$@" "-I$folder"; done
          c++ -std=c++20 -fsyntax-only "$@" manual.cpp)");
}

TEST_F(ManualExamples, AllDataLoadsWithNoWarning) {
    int count = 0;
    for (const ManualPage& page : readManual()) {
        for (const CodeBlock& block : page.blocks) {
            if (const std::string reader = readerOf(block); !reader.empty()) {
                ++count;
                const Outcome outcome = run(shell(reader));
                EXPECT_EQ(outcome.status, 0) << page.name << ':' << block.line;
                EXPECT_EQ(outcome.err, "") << page.name << ':' << block.line;
            }
        }
    }
    EXPECT_GT(count, 25);
}

} // namespace weft::testing
