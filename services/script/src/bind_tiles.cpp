// `weft.tiles`. A tile is Tiled's global id with its flip bits, and a cell is a pair of a column and a row.
#include "bindings.hpp"
#include "scripts.hpp"

#include <weft/tilemap/tilemaps.hpp>

namespace weft::script {
namespace {

using CellPair = std::pair<int, int>;

Tilemaps& runningMaps() {
    return runningService<Tilemaps>();
}

/// Refers to a layer by its entity, so that it raises StaleEntityError once the entity is gone.
struct LayerHandle {
    py::object object;

    [[nodiscard]] Entity entity() const { return requireEntity(object); }
    [[nodiscard]] Tile at(CellPair cell) const { return runningMaps().tileAt(entity(), {cell.first, cell.second}); }
};

LayerHandle layerFor(py::handle nameOrEntity) {
    const bool isName = py::isinstance<py::str>(nameOrEntity);
    const Entity layer = isName ? runningMaps().layer(fromText(nameOrEntity)) : requireEntity(nameOrEntity);
    // `cellsOf` throws if the entity is no layer.
    static_cast<void>(runningMaps().cellsOf(layer));
    return {newEntity(layer)};
}

py::object tileRecord(const LayerHandle& layer, CellPair cell) {
    const TileInfo* info = runningMaps().infoOf(layer.entity(), layer.at(cell));
    return info == nullptr ? py::none()
                           : record("TileInfo", py::dict("tileset"_a = toText(info->tileset), "id"_a = info->id,
                                                         "class_name"_a = toText(info->className),
                                                         "properties"_a = toPython(info->properties),
                                                         "is_solid"_a = info->isSolid));
}

py::object cellRange(const LayerHandle& layer, int axis) {
    const CellBox cells = runningMaps().cellsOf(layer.entity());
    return py::handle(reinterpret_cast<PyObject*>(&PyRange_Type))(cells.min[axis], cells.end[axis]);
}

void bindLayer(py::class_<LayerHandle> type) {
    using Self = const LayerHandle&;
    type.def(py::init(&layerFor), "layer"_a);
    type.def_readonly("entity", &LayerHandle::object);
    type.def_property_readonly("columns", [](Self self) { return cellRange(self, 0); });
    type.def_property_readonly("rows", [](Self self) { return cellRange(self, 1); });
    type.def("__getitem__", [](Self self, CellPair cell) { return self.at(cell).bits(); });
    type.def("__setitem__", [](Self self, CellPair cell, std::uint32_t tile) {
        runningMaps().setTile(self.entity(), {cell.first, cell.second}, Tile::ofBits(tile));
    });
    type.def("info", tileRecord, "cell"_a);
    type.def(
        "tile_of_class",
        [](Self self, const std::string& name) { return runningMaps().tileOfClass(self.entity(), name).bits(); },
        "class_name"_a);
    type.def(
        "tile_in",
        [](Self self, const std::string& tileset, std::uint32_t id) {
            return runningMaps().tileIn(self.entity(), tileset, id).bits();
        },
        "tileset"_a, "id"_a);
    type.def(
        "cell_at",
        [](Self self, Vec2 point) {
            const Cell cell = runningMaps().cellAt(self.entity(), point);
            return CellPair(cell.x, cell.y);
        },
        "point"_a);
    type.def(
        "center_of",
        [](Self self, CellPair cell) { return runningMaps().centerOf(self.entity(), {cell.first, cell.second}); },
        "cell"_a);
    type.def(
        "corners_of",
        [](Self self, CellPair cell) { return runningMaps().cornersOf(self.entity(), {cell.first, cell.second}); },
        "cell"_a);
}

} // namespace

void bindTiles(py::module_ tiles) {
    bindLayer({tiles, "Layer"});
    tiles.def("current_map", [] { return runningMaps().map(); });
    tiles.def("layers", [] {
        return listOf(runningMaps().layers(), [](Entity layer) { return LayerHandle{newEntity(layer)}; });
    });
    tiles.def(
        "bounds_of",
        [](Entity entity) {
            const Box bounds = runningMaps().boundsOf(entity);
            return py::make_tuple(bounds.min, bounds.max);
        },
        "entity"_a);
    tiles.def("points_of", onService(&Tilemaps::pointsOf), "polyline"_a);
}

} // namespace weft::script
