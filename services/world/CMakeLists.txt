weft_add_module(world
    src/behavior_runner.cpp src/column.cpp src/entity_store.cpp src/model_file.cpp src/model_library.cpp
    src/property_format.cpp src/reloading.cpp src/query.cpp src/world.cpp src/world_block.cpp src/world_format.cpp
    src/world_hierarchy.cpp src/world_loader.cpp src/world_loading.cpp src/world_plan.cpp src/world_state.cpp
    PUBLIC weft::assets_service)
weft_embed(weft_world kWorldModels models/Extensible.flat models/Placeable.flat)
