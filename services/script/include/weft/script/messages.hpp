// What scripts post on the bus. It is a header alone, so a plugin can talk to scripts without linking Python.
#pragma once

#include <weft/core/value.hpp>

namespace weft {

/// A message that scripts can post and hear. It goes on `Channel::named(name)`.
struct ScriptMessage {
    static constexpr std::string_view kName = "weft.ScriptMessage";
    std::string name;
    std::vector<NamedValue> values;
};

} // namespace weft
