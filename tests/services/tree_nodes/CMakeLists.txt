weft_add_test(tree_nodes
    animate_test.cpp events_test.cpp movement_test.cpp senses_and_properties_test.cpp
    LINK weft::tree_nodes weft::collision weft::motion)
target_include_directories(test_tree_nodes PRIVATE ../trees)
