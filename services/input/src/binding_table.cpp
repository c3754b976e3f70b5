#include "action_element.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/input/binding_table.hpp>
#include <weft/input/conflicts.hpp>

#include <algorithm>

namespace weft::detail {
namespace {

using TableRow = std::array<std::string, 5>;

/// A name on one line, with no control character that a terminal would obey.
std::string cellFor(std::string_view name) {
    return excerpt(name, name.size());
}

std::size_t charactersIn(std::string_view text) {
    return static_cast<std::size_t>(std::ranges::count_if(text, [](char byte) { return (byte & 0xC0) != 0x80; }));
}

std::string optionsCell(const Binding& binding) {
    std::vector<std::string> words{flagsText(binding)};
    for (const XmlAttribute& option : optionsOf(binding)) {
        words.push_back(option.name + '=' + option.value);
    }
    return join(words, " ");
}

std::string conflictsCell(const std::vector<ListedMap>& maps, const ListedMap& own, const ActionEvent& event,
                          const Binding& binding) {
    const auto isShared = [](const ListedMap& each) {
        return each.isAlwaysActive && each.map.consume == Consume::None;
    };
    std::vector<std::string> names;
    for (const ListedMap& listed : maps) {
        const bool isOwn = &listed == &own;
        for (std::size_t part = 0; part < binding.controls.size() && (isOwn || (isShared(own) && isShared(listed)));
             ++part) {
            for (const BindingSlot& slot : findConflicts(listed.map, binding, part)) {
                const std::string name = cellFor(isOwn ? slot.event : listed.name + '/' + slot.event);
                if ((!isOwn || slot.event != event.name) && std::ranges::find(names, name) == names.end()) {
                    names.push_back(name);
                }
            }
        }
    }
    return names.empty() ? "" : "conflicts with " + join(names);
}

std::string aligned(const std::vector<TableRow>& rows) {
    std::array<std::size_t, std::tuple_size_v<TableRow>> widths{};
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], charactersIn(row[column]));
        }
    }
    std::string table;
    for (const TableRow& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            table.append(row[column]).append(widths[column] - charactersIn(row[column]) + 2, ' ');
        }
        table.erase(table.find_last_not_of(' ') + 1) += '\n';
    }
    return table;
}

} // namespace

std::string bindingTable(const std::vector<ListedMap>& maps) {
    std::vector<TableRow> rows{{"MAP", "EVENT", "CONTROL", "OPTIONS"}};
    for (const ListedMap& listed : maps) {
        if (listed.map.events.empty()) {
            rows.push_back({cellFor(listed.name), "(none)"});
        }
        for (const ActionEvent& event : listed.map.events) {
            if (event.bindings.empty()) {
                rows.push_back({cellFor(listed.name), cellFor(event.name), "(none)"});
            }
            for (const Binding& binding : event.bindings) {
                rows.push_back({cellFor(listed.name), cellFor(event.name), binding.text(), optionsCell(binding),
                                conflictsCell(maps, listed, event, binding)});
            }
        }
    }
    return aligned(rows);
}

} // namespace weft::detail
