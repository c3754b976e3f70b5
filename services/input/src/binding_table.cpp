#include "action_element.hpp"
#include "layout_conflicts.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/input/binding_table.hpp>

#include <algorithm>
#include <map>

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

/// Fills the column of conflicts. Bindings that are alike share one search, and a cell lists only a few events, so
/// that the table stays in proportion to the maps.
class ConflictCells {
public:
    explicit ConflictCells(const std::vector<ListedMap>& maps) {
        for (const ListedMap& each : maps) {
            if (isShared(each)) {
                shared_.push_back(&each);
            }
        }
    }

    std::string of(const ListedMap& own, const ActionEvent& event, const Binding& binding) {
        const auto [known, isNew] =
            found_.try_emplace({isShared(own) ? nullptr : &own, binding.text() + ' ' + optionsCell(binding)});
        if (isNew) {
            known->second = search(isShared(own) ? shared_ : std::vector{&own}, binding);
        }
        std::vector<std::string> names;
        for (const auto& [listed, name, suffix] : known->second) {
            if (listed != &own || name != event.name) {
                names.push_back(cellFor(listed == &own ? name : listed->name + '/' + name) + suffix);
            }
        }
        const bool hasMore = names.size() > kMaxListed;
        names.resize(std::min(names.size(), kMaxListed));
        return names.empty() ? "" : "conflicts with " + join(names) + (hasMore ? " and more" : "");
    }

private:
    /// Conflicting events: each one's map, its name, and the layout's suffix if that is not the US one.
    using Events = std::vector<std::tuple<const ListedMap*, std::string, std::string>>;
    static constexpr std::size_t kMaxListed = 10;

    static bool isShared(const ListedMap& each) { return each.isAlwaysActive && each.map.consume == Consume::None; }

    /// Finds enough conflicts to fill a cell once the binding's own event is left out, and one to show there are more.
    static Events search(const std::vector<const ListedMap*>& maps, const Binding& binding) {
        Events events;
        for (const ListedMap* listed : maps) {
            for (std::size_t part = 0; part < binding.controls.size(); ++part) {
                for (const LayoutConflict& conflict : findConflictsInAnyLayout(listed->map, binding, part)) {
                    if (const std::tuple event(listed, conflict.slot.event, conflict.suffix());
                        std::ranges::count(events, event) == 0) {
                        events.push_back(event);
                    }
                    if (events.size() == kMaxListed + 2) {
                        return events;
                    }
                }
            }
        }
        return events;
    }

    std::vector<const ListedMap*> shared_;
    /// Earlier searches, by the map (null for all that are shared) and the binding's text.
    std::map<std::pair<const ListedMap*, std::string>, Events> found_;
};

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
    ConflictCells conflicts(maps);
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
                                conflicts.of(listed, event, binding)});
            }
        }
    }
    return aligned(rows);
}

} // namespace weft::detail
