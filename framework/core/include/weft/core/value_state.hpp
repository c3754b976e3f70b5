#pragma once

#include <weft/core/state_visitor.hpp>
#include <weft/core/value.hpp>

#include <functional>

namespace weft {

/// Shows a Value as a field. An entity is shown as its slot and generation, since only a world knows its name.
void visitValue(StateVisitor& visitor, std::string_view name, const Value& value);

/// Shows a Value as a field, and calls `showEntity(name, entity)` for each entity in it.
void visitValue(StateVisitor& visitor, std::string_view name, const Value& value,
                const std::function<void(std::string_view, Entity)>& showEntity);

} // namespace weft
