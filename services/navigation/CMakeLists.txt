weft_add_module(navigation
    src/flow_field.cpp src/line_of_sight.cpp src/navigation.cpp src/navigation_grid.cpp src/path_finder.cpp
    src/wavefront.cpp
    PUBLIC weft::crowd)
