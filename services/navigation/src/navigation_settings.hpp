#pragma once

#include <weft/config/config.hpp>
#include <weft/host/registry.hpp>

namespace weft::detail {

/// The section `[Navigation]`.
struct NavigationSettings {
    /// Throws for a faulty value.
    [[nodiscard]] static NavigationSettings read(const Config& config);
    static void declare(Registry& registry);

    float cellSize = 0;
    /// By the name of a group, in lower case.
    std::map<std::string, float> costs;
    bool showsGrid = false;
};

} // namespace weft::detail
