#include "audio_plugin.hpp"

#include <weft/audio/audio.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft {

constexpr std::string_view kVolumeSection = "Volume.";

void addVolumeGroup(Registry& registry, const std::string& name) {
    registry.add(ConfigKey{
        .name = std::string(kVolumeSection) + name, .type = ValueType::Float32, .fallback = "1", .min = 0, .max = 1});
}

std::optional<std::string> detail::volumeSetting(std::string_view group, const Registry& registry,
                                                 const Location& where, Diagnostics& diagnostics) {
    std::string setting = std::string(kVolumeSection).append(group);
    if (registry.find<ConfigKey>(setting) != nullptr) {
        return setting;
    }
    std::vector<std::string> groups;
    for (const std::string& name : registry.names<ConfigKey>()) {
        if (sameName(name, setting)) {
            return name;
        }
        if (name.starts_with(kVolumeSection)) {
            groups.push_back(name.substr(kVolumeSection.size()));
        }
    }
    diagnostics.error(where, fmt::format("there is no volume group {}", group), suggest(group, groups));
    return std::nullopt;
}

} // namespace weft
