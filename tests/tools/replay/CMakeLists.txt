find_package(ZLIB REQUIRED)

set(sources command_test.cpp coverage_test.cpp diagnosis_test.cpp format_test.cpp golden_test.cpp inputs_test.cpp
    releases_test.cpp size_test.cpp)
if(WEFT_WITH_WINDOW)
    list(APPEND sources window_test.cpp)
endif()
weft_add_test(replay ${sources} LINK nlohmann_json::nlohmann_json weft::replay weft::standard PkgConfig::xxhash ZLIB::ZLIB
    TIMEOUT 600)
target_include_directories(test_replay PRIVATE ../../framework/support ${PROJECT_SOURCE_DIR}/tools/replay/src)
add_dependencies(test_replay weft)
if(WEFT_WITH_WINDOW)
    target_link_libraries(test_replay PRIVATE PkgConfig::sdl2)
    add_dependencies(test_replay weft_window)
endif()

include(../../support/use_samples.cmake)
weft_use_samples(test_replay)

foreach(build first second)
    weft_add_plugin(test_ticker_${build} plugins/ticker.cpp LINK weft::input_service)
    target_compile_definitions(test_ticker_${build} PRIVATE TICKER_BUILD="${build}")
    set_target_properties(test_ticker_${build} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR})
    add_dependencies(test_replay test_ticker_${build})
endforeach()
target_compile_definitions(test_replay PRIVATE WEFT_TICKERS="${CMAKE_CURRENT_BINARY_DIR}/test_ticker_")
