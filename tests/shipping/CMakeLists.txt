# These tests build games as users do, with no sanitizer, and so cannot load them into a host that has one.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    return()
endif()

weft_add_test(shipping export_test.cpp help_test.cpp manual_examples_test.cpp manual_forms_test.cpp
    manual_test.cpp new_test.cpp
    python_test.cpp routes_test.cpp tutorial_test.cpp LINK nlohmann_json::nlohmann_json TIMEOUT 3600)

# The plugin of a new game, for the tests that need no build of their own, and for the lint.
weft_add_plugin(new_game ${PROJECT_SOURCE_DIR}/tools/scaffold/templates/cpp/game.cpp LINK weft::standard)

add_library(manual_scene OBJECT EXCLUDE_FROM_ALL manual_scene.cpp)
target_link_libraries(manual_scene PRIVATE weft::standard)

# A plugin that needs a library of its own, which has no name but its path.
add_library(new_game_ballast SHARED plugins/ballast.cpp)
set_target_properties(new_game_ballast PROPERTIES NO_SONAME ON)
weft_add_plugin(new_game_diver plugins/diver.cpp LINK $<TARGET_FILE:new_game_ballast>)
add_dependencies(new_game_diver new_game_ballast)

target_compile_definitions(test_shipping PRIVATE
    WEFT_NEW_GAME_PLUGIN="$<TARGET_FILE:new_game>" WEFT_DIVER_PLUGIN="$<TARGET_FILE:new_game_diver>")
get_property(plugins GLOBAL PROPERTY WEFT_PLUGINS)
list(FILTER plugins INCLUDE REGEX "^weft_")
get_property(modules GLOBAL PROPERTY WEFT_MODULES)
add_dependencies(test_shipping weft ${modules} ${plugins} new_game new_game_diver)
