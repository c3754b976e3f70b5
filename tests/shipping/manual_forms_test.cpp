// Gives the compiler the C++ that stands between backticks in the manual's tables and running text.
#include "manual_pages.hpp"
#include "workshop.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

namespace weft::testing {

class ManualForms : public Workshop {
protected:
    static constexpr std::string_view kLetters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";

    static bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string::npos; }
    static bool isType(std::string_view name) { return !name.empty() && name.front() >= 'A' && name.front() <= 'Z'; }

    /// A page's prose, less the pages on scripts and the columns of tables that are headed "Python".
    static std::string withoutPython(const ManualPage& page) {
        std::string kept;
        std::size_t python = std::string::npos;
        std::istringstream lines(page.name.starts_with("docs/script") ? "" : page.prose);
        for (std::string line; std::getline(lines, line);) {
            python = line.starts_with('|') ? python : std::string::npos;
            std::istringstream cells(line);
            std::size_t column = 0;
            for (std::string cell; std::getline(cells, cell, '|'); ++column) {
                python = cell.starts_with(" Python") ? column : python;
                kept += column == python ? "" : cell + ' ';
            }
        }
        return kept;
    }

    /// Whether a piece of code is C++ that names something of Weft's.
    [[nodiscard]] bool isForm(const std::string& code) const {
        const std::size_t end = std::min(code.find_first_not_of(kLetters), code.size());
        const std::string word = code.substr(0, end);
        const std::string rest = code.substr(end);
        const bool isPythonOrCMake = holds(code.substr(0, code.find_first_of("(:")), "_") || code.starts_with("weft.");
        // These stand for the reader's own code.
        const bool isOwn = std::set<std::string>{"T", "Panic", "body", "handler"}.contains(word);
        if (word.empty() || isOwn || isPythonOrCMake || word == "sf" || targets.contains(code)) {
            return false;
        }
        return (holds(code, "::") && !holds(code, "::<")) || (isType(word) && rest.starts_with('{')) ||
               (code.ends_with(')') && !holds(code, "$("));
    }

    /// Declares each argument that the scene does not.
    [[nodiscard]] std::string argumentsOf(const std::string& form) const {
        std::set<std::string> names;
        for (std::size_t at = 0; (at = form.find_first_of("({,=", at)) != std::string::npos;) {
            at = std::min(form.find_first_not_of(' ', at + 1), form.size());
            const std::size_t end = std::min(form.find_first_not_of(kLetters, at), form.size());
            if (form[at] >= 'a' && form[at] <= 'z' && holds(",)}", form.substr(end, 1))) {
                names.insert(form.substr(at, end - at));
            }
        }
        std::string text;
        for (const std::string& name : names) {
            text += declared.contains(name) || name == "true" || name == "false" ? "" : "extern Any " + name + "; ";
        }
        return text;
    }

    /// For a name with no call: `weft::Input`, `World::teleport`.
    static std::string checkOfName(const std::string& form) {
        const std::string name = form.substr(0, form.find('<'));
        const std::size_t last = name.rfind("::");
        const std::string scope = last != std::string::npos ? name.substr(0, last) : "weft";
        const std::string member = name.substr(last != std::string::npos ? last + 2 : 0);
        if (isType(scope.substr(scope.rfind(':') + 1))) {
            return fmt::format("template <class T> struct Heir : T {{ using T::{1}; }}; "
                               "template <class T> void use() "
                               "{{ if constexpr (std::is_enum_v<T>) {{ T::{1}; }} else {{ sizeof(Heir<T>); }} }} "
                               "template void use<{0}>();",
                               scope, member);
        }
        const bool isNamespace = member == "detail" || member == "exact";
        return fmt::format("using {}{}::{};", isNamespace ? "namespace " : "", scope, member);
    }

    /// For a call with no object: it is to a free function, or to a member of one of the scene's `Owners`.
    static std::string checkOfBareCall(const std::string& form) {
        // An empty pack among the arguments puts off the search for a free function, so that it may fail.
        const std::string open = form.substr(0, form.size() - 1);
        const bool isTemplate = holds(form.substr(0, form.find('(')), "<");
        const std::string asFree = isTemplate ? "false" : open + (open.ends_with('(') ? "none...)" : ", none...)");
        return fmt::format("template <class... None> concept IsFree = requires(None... none) {{ {}; }} && {}; "
                           "template <class Owner, class T> concept IsIn = requires(Owner& it) {{ it.{}{}; }}; "
                           "template <class... All> constexpr bool isInAny(List<All...>) "
                           "{{ return (... || (IsIn<All, float> || IsIn<All, Anything>)); }} "
                           "static_assert(IsFree<> || isInAny(Owners()), \"{}\");",
                           asFree, !isTemplate, isTemplate ? "template " : "", form,
                           "the call is wrong, or manual_forms_scene.inc lacks its class or the type of an argument");
    }

    /// Code that compiles only if the form does.
    static std::string checkOf(const std::string& form) {
        const std::string head = form.substr(0, form.find_first_of("({"));
        if (head == form) {
            return checkOfName(form);
        }
        if (form.starts_with("void ")) {
            return "struct Own { " + form + "; };";
        }
        if (const std::size_t scope = head.rfind("::"); isType(head) && scope != std::string::npos) {
            return fmt::format("void use({}& it) {{ it.{}; }}", form.substr(0, scope), form.substr(scope + 2));
        }
        const bool isBare = !isType(head) && head.find_first_of(". :") == std::string::npos;
        return isBare ? checkOfBareCall(form) : "using T = Anything; void use() { " + form + "; }";
    }

    [[nodiscard]] std::set<std::string> wordsFrom(const std::string& script) const {
        const std::string text = sh("cd \"$SOURCE\"; " + script);
        const std::vector<std::string_view> words = split(text, " \n");
        return {words.begin(), words.end()};
    }

    /// CMake's targets look like C++ names.
    const std::set<std::string> targets = wordsFrom(
        R"(grep -ohP 'weft_add_module\(\K\w+' */*/CMakeLists.txt | sed 's/^/weft::/'; echo weft::python weft::weft)");
    const std::set<std::string> declared =
        wordsFrom(R"(grep ^extern tests/shipping/manual_forms_scene.inc | grep -oP '\w+(?=[,;])')");
};

TEST_F(ManualForms, AllCompile) {
    std::string code;
    std::string includes;
    int count = 0;
    for (const ManualPage& page : readManual()) {
        for (const std::string& form : piecesBetween(withoutPython(page), "`", "`")) {
            const auto before = std::string_view(page.text).substr(0, page.text.find('`' + form + '`'));
            const std::string place = fmt::format("#line {} \"{}\"\n", std::ranges::count(before, '\n') + 1, page.name);
            if (form.starts_with("weft/") && form.ends_with(".hpp")) {
                includes += fmt::format("{}#include <{}>\n", place, form);
            } else if (isForm(form)) {
                code += fmt::format("{}namespace scene::form{} {{ {}{} }}\n", place, ++count, argumentsOf(form),
                                    checkOf(form));
            }
        }
    }
    ASSERT_GT(count, 250);
    home.write("forms", includes + code);
    sh(R"(for folder in "$SOURCE"/framework/*/include "$SOURCE"/services/*/include "$SOURCE"/tools/*/include \
                        "$BUILD"/framework/core/include; do
              set -- "$@" "-I$folder"
              find "$folder" -name '*.hpp' -printf '#include <%P>\n'
          done > forms.cpp
          cat "$SOURCE"/tests/shipping/manual_forms_scene.inc forms >> forms.cpp
          c++ -std=c++20 -fsyntax-only -w -Dfinal= "$@" forms.cpp)");
}

} // namespace weft::testing
