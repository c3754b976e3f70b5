#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

/// Reports each mention that no entity of these worlds can satisfy.
void checkMentions(std::span<const EntityMention> mentions, std::span<const WorldPlan> worlds,
                   Diagnostics& diagnostics);

} // namespace weft::detail
