weft_add_module(collision
    src/bodies.cpp src/broad_phase.cpp src/colliders.cpp src/collision.cpp src/contacts.cpp src/group_rules.cpp
    src/pixel_contact.cpp src/pixel_mask.cpp src/polygon.cpp src/shape.cpp src/slider.cpp src/sliding.cpp
    src/strip_index.cpp src/terrain.cpp src/terrain_layer.cpp src/terrain_source.cpp
    PUBLIC weft::graphics)
weft_embed(weft_collision kCollisionModels models/Collider.flat)
