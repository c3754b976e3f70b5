weft_add_test(trees
    blackboard_test.cpp builder_test.cpp faults_test.cpp jumps_test.cpp lifetime_test.cpp semantics_test.cpp
    tree_file_test.cpp
    LINK weft::trees)

weft_add_plugin(barking plugins/barking.cpp LINK weft::trees)
set_target_properties(barking PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
target_compile_definitions(test_trees PRIVATE WEFT_BARKING_PLUGIN="$<TARGET_FILE:barking>")
add_dependencies(test_trees barking)
