// A few common layouts, for runs and checks that have no keyboard to ask.
#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

/// The places that type, row by row.
constexpr std::string_view kTypingPlaces = "GRAVE 1 2 3 4 5 6 7 8 9 0 MINUS EQUALS "
                                           "Q W E R T Y U I O P LBRACKET RBRACKET "
                                           "A S D F G H J K L SEMICOLON APOSTROPHE BACKSLASH "
                                           "ISO Z X C V B N M COMMA PERIOD SLASH";

/// Each word of `rows` is what one place types and, where that names it, `|` and what it types with Shift.
KeyboardLayout layoutOfRows(std::string_view rows, bool hasAltGr) {
    const std::vector<std::string_view> places = split(kTypingPlaces, " ");
    std::vector<Keycap> caps;
    for (const std::string_view word : split(rows, " ")) {
        const std::vector<std::string_view> levels = split(word, "|");
        caps.push_back({Control::find(fmt::format("PLACE_{}", places.at(caps.size()))).value(),
                        std::string(levels.front()), std::string(levels.size() > 1 ? levels[1] : "")});
    }
    if (hasAltGr) {
        caps.push_back({Control("PLACE_RALT"), "AltGr"});
    }
    return KeyboardLayout::of(caps);
}

} // namespace

const KeyboardLayout& KeyboardLayout::named(std::string_view name) {
    static const std::array<KeyboardLayout, kNames.size()> kLayouts{
        us(),
        layoutOfRows("² &|1 é|2 \"|3 '|4 (|5 -|6 è|7 _|8 ç|9 à|0 ) = "
                     "A Z E R T Y U I O P ^ $ "
                     "Q S D F G H J K L M ù * "
                     "< W X C V B N , ; :|/ !",
                     true),
        layoutOfRows("^ 1 2 3 4 5 6 7 8 9 0 ß ´ "
                     "Q W E R T Z U I O P Ü + "
                     "A S D F G H J K L Ö Ä #|' "
                     "< Y X C V B N M , . -",
                     true),
        layoutOfRows("` 1 2 3 4 5 6 7 8 9 0 [ ] "
                     "' , . P Y F G C R L / = "
                     "A O E U I D H T N S - \\ "
                     "< ; Q J K X B M W V Z",
                     false),
        layoutOfRows("Ё 1 2 3 4 5 6 7 8 9 0 - = "
                     "Й Ц У К Е Н Г Ш Щ З Х Ъ "
                     "Ф Ы В А П Р О Л Д Ж Э \\ "
                     "/ Я Ч С М И Т Ь Б Ю .",
                     false)};
    if (const auto index = detail::indexOfName(kNames, name)) {
        return kLayouts[*index];
    }
    throw Error(fmt::format("there is no layout {}", name), suggest(name, {kNames.begin(), kNames.end()}));
}

} // namespace weft
