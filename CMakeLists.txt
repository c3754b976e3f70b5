cmake_minimum_required(VERSION 3.22)
project(weft VERSION 0.2.0 DESCRIPTION "A framework for 2D games and crowd simulations" LANGUAGES CXX)

option(WEFT_BUILD_SAMPLES "Build the sample games" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_BUILD_TESTS "Build the tests" OFF)
option(WEFT_BUILD_BENCHMARKS "Build the benchmarks" OFF)
option(WEFT_INSTALL "Make the rules that install Weft, and its CMake package" ${PROJECT_IS_TOP_LEVEL})
option(WEFT_WARNINGS_AS_ERRORS "Fail the build on a compiler warning" OFF)
option(WEFT_WITH_PYTHON "Build Python behaviours" ON)
option(WEFT_WITH_WINDOW "Build the window, with its keys and pads" ON)
option(WEFT_WITH_AUDIO "Build sound" ON)
option(WEFT_WITH_INSPECTOR "Build the inspector, which needs the window" ON)

include(cmake/toolchain_settings.cmake)
include(cmake/dependencies.cmake)
include(cmake/targets.cmake)

# Adds each folder of `parent` that has a CMakeLists.txt.
function(weft_add_folders parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list ${lists})
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

weft_add_folders(framework)
weft_add_folders(services)
weft_add_folders(tools)
add_executable(weft::weft ALIAS weft)

# The plugins that a run in a window loads. Nothing links them, so `./dev run` asks for this beside the host.
add_custom_target(weft_desktop)
foreach(plugin weft_window weft_audio weft_inspector)
    if(TARGET ${plugin})
        add_dependencies(weft_desktop ${plugin})
    endif()
endforeach()

# What is declared below this line is not installed.
include(cmake/install.cmake)

if(WEFT_BUILD_SAMPLES OR WEFT_BUILD_TESTS)
    weft_add_folders(samples)
endif()
if(WEFT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(WEFT_BUILD_BENCHMARKS)
    add_subdirectory(bench)
endif()
