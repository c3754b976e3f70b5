weft_add_module(tree_nodes
    src/animate.cpp src/event_nodes.cpp src/movement_nodes.cpp src/property_nodes.cpp src/sense_nodes.cpp
    src/sound_node.cpp src/navigation_nodes.cpp src/tree_nodes.cpp
    PUBLIC weft::trees PRIVATE weft::audio_service weft::collision weft::motion weft::navigation)
