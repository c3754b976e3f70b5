weft_add_module(check src/check.cpp src/fix.cpp src/groups.cpp src/kinds.cpp src/mentions.cpp
    PUBLIC weft::world
    PRIVATE weft::collision)
