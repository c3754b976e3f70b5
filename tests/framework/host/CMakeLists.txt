set(plugin_folder ${CMAKE_CURRENT_BINARY_DIR}/plugins)

weft_add_test(host
    edit_test.cpp former_store_test.cpp frame_clock_test.cpp game_test.cpp loop_control_test.cpp loop_test.cpp
    player_settings_test.cpp player_store_test.cpp
    plugin_loading_test.cpp plugin_unloading_test.cpp services_test.cpp state_test.cpp
    LINK weft::host)
target_include_directories(test_host PRIVATE ../support)
target_compile_definitions(test_host PRIVATE WEFT_TEST_PLUGINS="${plugin_folder}")

# Makes NAME.so from plugins/SOURCE, in a folder where no host looks of its own accord.
function(weft_add_test_plugin name source)
    weft_add_plugin(test_plugin_${name} plugins/${source})
    target_compile_definitions(test_plugin_${name} PRIVATE ${ARGN})
    set_target_properties(test_plugin_${name} PROPERTIES OUTPUT_NAME ${name} LIBRARY_OUTPUT_DIRECTORY ${plugin_folder})
    add_dependencies(test_host test_plugin_${name})
endfunction()

weft_add_test_plugin(courier courier.cpp)
weft_add_test_plugin(bare bare.cpp)
weft_add_test_plugin(debug_mode bare.cpp _GLIBCXX_DEBUG)
weft_add_test_plugin(old_abi bare.cpp _GLIBCXX_USE_CXX11_ABI=0)
weft_add_test_plugin(other_version bare.cpp)
target_include_directories(test_plugin_other_version BEFORE PRIVATE plugins/other_version)
weft_add_test_plugin(pinned bare.cpp)
target_link_options(test_plugin_pinned PRIVATE LINKER:-z,nodelete)
weft_add_test_plugin(no_plugin no_plugin.cpp)
