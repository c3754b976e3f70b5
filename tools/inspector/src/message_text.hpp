#pragma once

#include "subject.hpp"

namespace weft::inspector {

/// What a message holds, in one line. One that is not built in shows what its `describe` does, and its channel.
[[nodiscard]] std::string messageText(const AnyMessage& message, const Subject& subject);

} // namespace weft::inspector
