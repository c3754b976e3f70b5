#pragma once

#include <weft/world/checks.hpp>

namespace weft::detail {

/// Reports each EntityMention that no entity of these worlds satisfies.
void checkMentions(std::span<const EntityMention> mentions, std::span<const WorldPlan> worlds,
                   Diagnostics& diagnostics);

} // namespace weft::detail
