find_package(ZLIB REQUIRED)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

weft_add_module(tilemap
    src/loaded_tileset.cpp src/entity_writer.cpp src/layer_painter.cpp src/linked_files.cpp src/loaded_map.cpp
    src/map_description.cpp src/map_file.cpp src/map_geometry.cpp src/map_objects.cpp src/map_world.cpp src/outlines.cpp
    src/plugin.cpp src/project_file.cpp src/running_layer.cpp src/running_maps.cpp src/solid_outlines.cpp
    src/tile_data.cpp src/tile_grid.cpp src/tiled_json.cpp src/tiled_xml.cpp src/tilemaps.cpp src/tileset_file.cpp
    PUBLIC weft::collision
    PRIVATE PkgConfig::zstd ZLIB::ZLIB)
weft_embed(weft_tilemap kTilemapModels
    models/ImageLayer.flat models/MapCamera.flat models/MapLayer.flat models/MapObject.flat models/MapSprite.flat
    models/MapText.flat models/ParallaxLayer.flat models/Polyline.flat models/SolidOutline.flat models/TileLayer.flat
    models/TileMap.flat)
