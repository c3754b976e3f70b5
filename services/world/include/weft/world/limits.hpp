#pragma once

#include <cstddef>

namespace weft {

/// The entities of all loaded worlds.
inline constexpr std::size_t kMaxEntities = std::size_t{1} << 20U;
/// Their property values, at the sizes that their models give them. Each entity has its own copy of a long text.
inline constexpr std::size_t kMaxPropertyBytes = std::size_t{512} << 20U;
/// The properties of different names or types that a run has known. Each takes a page of values, and a bit an entity.
inline constexpr std::size_t kMaxProperties = 16'384;

} // namespace weft
