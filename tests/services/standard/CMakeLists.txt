weft_add_test(standard empty_handles_test.cpp examples_test.cpp headless_game_test.cpp sample_reload_test.cpp
    LINK nlohmann_json::nlohmann_json weft::standard WINDOWED *.*AWindow*)
target_compile_definitions(test_standard PRIVATE WEFT_EXAMPLES="${CMAKE_CURRENT_BINARY_DIR}")
add_dependencies(test_standard chase dog hello_world swarm weft)

# Makes a program of docs/embedding, which links only what that page says.
function(weft_add_example name)
    add_executable(example_${name} ${PROJECT_SOURCE_DIR}/docs/embedding/${name}.cpp)
    target_link_libraries(example_${name} PRIVATE ${ARGN})
    set_target_properties(example_${name} PROPERTIES
        OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(test_standard example_${name})
endfunction()

weft_add_example(game_test weft::standard GTest::gtest_main)
weft_add_example(own_main weft::standard)
weft_add_example(own_window weft::standard)
weft_keep_libraries(example_own_window)
weft_add_example(asset_web weft::assets)
weft_add_example(input_logic weft::input)
weft_add_example(steering_kernels weft::steering)
