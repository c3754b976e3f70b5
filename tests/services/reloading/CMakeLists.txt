weft_add_test(reloading failure_test.cpp reload_test.cpp watching_test.cpp LINK weft::standard)
weft_add_plugin(farm plugins/farm.cpp LINK weft::standard)
set_target_properties(farm PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/plugins)
add_dependencies(test_reloading farm)

# Outside a sanitized build, only the test and its plugin are instrumented. That still checks every allocation, for
# leaks and double frees, and every access that the plugin makes.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    set(reloads 1000)
else()
    set(reloads 100)
    foreach(target test_reloading farm)
        target_compile_options(${target} PRIVATE -fsanitize=address)
        target_link_options(${target} PRIVATE -fsanitize=address)
    endforeach()
endif()
target_compile_definitions(test_reloading PRIVATE WEFT_FARM_PLUGIN="$<TARGET_FILE:farm>" WEFT_RELOADS=${reloads})
