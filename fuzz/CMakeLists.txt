# The readers are plain functions, so any compiler builds them and tests/fuzz keeps them working.
find_package(ZLIB REQUIRED)
add_library(weft_fuzz_readers STATIC
    binary_readers.cpp game_readers.cpp input_readers.cpp mutator.cpp reader.cpp seeds.cpp stage.cpp text_readers.cpp
    web_readers.cpp)
target_include_directories(weft_fuzz_readers PUBLIC . PRIVATE
    ../framework/host/src ../services/assets/src ../tools/export/src ../tools/replay/src)
target_link_libraries(weft_fuzz_readers PUBLIC weft_testing weft::standard fmt::fmt
    PRIVATE weft::check weft::export weft::replay ZLIB::ZLIB)
target_compile_options(weft_fuzz_readers PRIVATE -O0)

if(NOT CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
    # It cannot be linked without libFuzzer, but it can be linted.
    add_library(weft_fuzz OBJECT EXCLUDE_FROM_ALL entry.cpp)
    target_link_libraries(weft_fuzz PRIVATE weft_fuzz_readers)
    return()
endif()

add_executable(weft_fuzz entry.cpp)
target_link_libraries(weft_fuzz PRIVATE weft_fuzz_readers)
target_link_options(weft_fuzz PRIVATE -fsanitize=fuzzer)
foreach(target weft_fuzz weft_fuzz_readers weft_testing)
    target_compile_options(${target} PRIVATE -O0 -fno-sanitize=all)
endforeach()

# Clang links the sanitizers into the program alone, so the libraries have symbols that only it defines.
get_property(modules GLOBAL PROPERTY WEFT_MODULES)
foreach(module ${modules})
    target_link_options(${module} PRIVATE LINKER:-z,undefs)
endforeach()
# Tracing comparisons halves the speed, and pays only where the formats are binary.
foreach(module weft_export weft_replay)
    target_compile_options(${module} PRIVATE -fsanitize-coverage=trace-cmp)
endforeach()
