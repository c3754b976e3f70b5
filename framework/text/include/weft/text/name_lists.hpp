// What the readers of every format do with lists: look a word up, gather names for a hint, and show the items.
#pragma once

#include <weft/core/names.hpp>
#include <weft/core/state_visitor.hpp>

#include <algorithm>
#include <functional>
#include <optional>

namespace weft::detail {

/// The index of `name` among `names`, in any letter case.
template <class Names>
[[nodiscard]] std::optional<std::size_t> indexOfName(const Names& names, std::string_view name) {
    const auto found = std::ranges::find_if(names, [name](std::string_view each) { return sameName(each, name); });
    return found != names.end() ? std::optional(static_cast<std::size_t>(found - names.begin())) : std::nullopt;
}

/// What `nameOf` gives for each item.
template <class Items, class NameOf>
[[nodiscard]] std::vector<std::string> collectNames(const Items& items, NameOf nameOf) {
    std::vector<std::string> names;
    std::ranges::for_each(items, [&](const auto& item) { names.emplace_back(std::invoke(nameOf, item)); });
    return names;
}

/// Shows a list with what `valueOf` gives for each item.
template <class Items, class ValueOf = std::identity>
void showValueList(StateVisitor& visitor, std::string_view name, const Items& items, ValueOf valueOf = {}) {
    visitor.list(name,
                 [&] { std::ranges::for_each(items, [&](const auto& value) { visitor.field({}, value); }, valueOf); });
}

/// Shows a list with an object for each item, whose fields `show(item, visitor)` shows.
template <class Items, class Show>
void showObjectList(StateVisitor& visitor, std::string_view name, const Items& items, const Show& show) {
    const auto showOne = [&](const auto& item) { visitor.object({}, [&] { std::invoke(show, item, visitor); }); };
    visitor.list(name, [&] { std::ranges::for_each(items, showOne); });
}

} // namespace weft::detail
