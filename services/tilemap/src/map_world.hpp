// Makes a world of a map.
#pragma once

#include "entity_writer.hpp"

namespace weft::tiled {

/// Why a rule map cannot be loaded as a world.
[[nodiscard]] Diagnostic ruleMapFault(const MapFile& map);

/// The conversion of the WorldFormat.
[[nodiscard]] std::optional<WorldBlock> convertMap(const AssetInfo& asset, const WorldConversion& tools);

/// Adds the entities for a layer's objects, as children of `parent` unless that is null.
void addObjects(MapConversion& conversion, const Layer& layer, int drawingLayer, Guid parent);

} // namespace weft::tiled
