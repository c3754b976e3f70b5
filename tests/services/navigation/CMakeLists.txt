weft_add_test(navigation
    crowd_test.cpp flow_field_test.cpp grid_test.cpp nodes_test.cpp path_test.cpp service_test.cpp tiles_test.cpp
    LINK weft::navigation weft::tilemap weft::tree_nodes)
target_include_directories(test_navigation PRIVATE ../trees)
