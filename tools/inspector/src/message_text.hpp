#pragma once

#include "inspected_game.hpp"

namespace weft::inspector {

/// A message's content, in one line. For a message that is not built in, that is its `describe` and its channel.
[[nodiscard]] std::string messageText(const AnyMessage& message, const InspectedGame& game);

} // namespace weft::inspector
