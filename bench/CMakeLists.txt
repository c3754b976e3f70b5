find_package(benchmark CONFIG REQUIRED)
find_library(BOX2D_LIBRARY box2d REQUIRED)
find_library(CHIPMUNK_LIBRARY chipmunk REQUIRED)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bench)

add_library(weft_bench_harness STATIC harness/comparison.cpp)
target_include_directories(weft_bench_harness PUBLIC harness)
target_link_libraries(weft_bench_harness PUBLIC benchmark::benchmark fmt::fmt)

# weft_add_benchmark(NAME libraries...) builds NAME.cpp, which `./dev bench NAME` runs.
function(weft_add_benchmark name)
    add_executable(bench_${name} ${name}.cpp)
    target_link_libraries(bench_${name} PRIVATE weft_bench_harness ${ARGN})
endfunction()

weft_add_benchmark(asset_scan weft::assets Boost::filesystem)
weft_add_benchmark(broad_phase weft::collision ${BOX2D_LIBRARY} ${CHIPMUNK_LIBRARY})
weft_add_benchmark(bus weft::messaging)
weft_add_benchmark(input weft::input)
weft_add_benchmark(masks weft::collision)
target_compile_definitions(bench_masks PRIVATE WEFT_PYGAME_SCRIPT="${CMAKE_CURRENT_SOURCE_DIR}/pygame_masks.py")
weft_add_benchmark(query weft::world)
if(WEFT_WITH_PYTHON)
    weft_add_benchmark(script weft::standard)
    target_compile_definitions(bench_script PRIVATE WEFT_SCRIPT_GAME="${CMAKE_CURRENT_SOURCE_DIR}/script_game")
    add_dependencies(bench_script weft_script)
endif()
weft_add_benchmark(sprites weft_window_renderer)
target_compile_definitions(bench_sprites PRIVATE WEFT_MEDIA_FOLDER="${PROJECT_SOURCE_DIR}/media")
weft_add_benchmark(trees weft::trees)

# A build of this library that exports its bundled tinyxml2 displaces ours, and crashes the benchmark. Link that
# library with -Wl,--exclude-libs,ALL, or build it with USE_VENDORED_TINYXML2=OFF.
find_package(behaviortree_cpp CONFIG QUIET)
if(TARGET BT::behaviortree_cpp)
    target_link_libraries(bench_trees PRIVATE BT::behaviortree_cpp)
    target_compile_definitions(bench_trees PRIVATE WEFT_HAS_BEHAVIORTREE_CPP)
endif()

file(CONFIGURE OUTPUT empty_game/Config.ini CONTENT "; The crowd benchmarks build their game in code.\n")
foreach(name flocking follow_target)
    weft_add_benchmark(${name} weft::standard)
    target_compile_definitions(bench_${name} PRIVATE WEFT_EMPTY_GAME="${CMAKE_CURRENT_BINARY_DIR}/empty_game")
    # The peers are compiled here, and get every instruction that this processor has.
    target_compile_options(bench_${name} PRIVATE -march=native -fno-math-errno)
endforeach()
target_compile_definitions(bench_follow_target PRIVATE WEFT_FOLLOW_TARGET="$<TARGET_FILE:follow_target>")
add_dependencies(bench_follow_target follow_target)
