#include <weft/core/diagnostics.hpp>
#include <weft/host/registry.hpp>

#include <fmt/core.h>

namespace weft {

void Registry::insert(std::string_view table, const std::string& name, std::shared_ptr<void> descriptor) {
    if (const Entry* taken = find(table, name)) {
        throw Error(fmt::format("the {} {} is already registered, by the plugin {}", table, name, taken->plugin));
    }
    entries_.emplace(std::pair(std::string(table), name), Entry{addingPlugin_, std::move(descriptor)});
}

void Registry::removePlugin(const std::string& plugin) {
    std::erase_if(entries_, [&plugin](const auto& entry) { return entry.second.plugin == plugin; });
}

const Registry::Entry* Registry::find(std::string_view table, const std::string& name) const {
    const auto found = entries_.find({std::string(table), name});
    return found != entries_.end() ? &found->second : nullptr;
}

std::vector<std::string> Registry::names(std::string_view table) const {
    std::vector<std::string> found;
    for (auto entry = entries_.lower_bound({std::string(table), ""});
         entry != entries_.end() && entry->first.first == table; ++entry) {
        found.push_back(entry->first.second);
    }
    return found;
}

} // namespace weft
