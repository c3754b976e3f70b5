weft_add_module(trees
    src/control_nodes.cpp src/decorator_nodes.cpp src/entry_types.cpp src/leaf_nodes.cpp src/node_tick.cpp
    src/node_types.cpp src/port_values.cpp src/thinkers.cpp src/tree_builder.cpp src/tree_checks.cpp
    src/tree_description.cpp src/tree_file.cpp src/tree_library.cpp src/tree_plan.cpp src/tree_program.cpp
    src/tree_set.cpp src/tree_size.cpp src/tree_source.cpp
    PUBLIC weft::world)
weft_embed(weft_trees kTreeModels models/Thinker.flat)
