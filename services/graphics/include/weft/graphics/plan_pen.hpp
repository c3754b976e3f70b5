#pragma once

#include <weft/graphics/canvas.hpp>
#include <weft/world/checks.hpp>

namespace weft {

/// The pen that a Renderable's plan or model gives, for drawing with no entity; nothing if it is hidden.
[[nodiscard]] std::optional<Pen> penOf(const EntityPlan& plan, const Config& config);

} // namespace weft
