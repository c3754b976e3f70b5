weft_add_module(navigation
    src/cell_search.cpp src/crowd_routes.cpp src/flow_field.cpp src/grid_painter.cpp src/line_of_sight.cpp
    src/navigation.cpp src/navigation_grid.cpp src/navigation_settings.cpp src/path_finder.cpp src/wavefront.cpp
    PUBLIC weft::crowd)
