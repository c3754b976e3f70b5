find_package(GTest CONFIG REQUIRED)
include(GoogleTest)

# Optimising the tests would triple the time of the build; the libraries under test keep their own settings.
add_compile_options(-O0)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests)

add_subdirectory(support)
add_subdirectory(../fuzz ${PROJECT_BINARY_DIR}/fuzz)

# weft_add_test(NAME SOURCES... [LINK libraries...] [TIMEOUT seconds] [WINDOWED tests...])
# WINDOWED gives GoogleTest's patterns for the tests that open a window. A build with none leaves them out.
function(weft_add_test name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "TIMEOUT" "LINK;WINDOWED")
    add_executable(test_${name} ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(test_${name} PRIVATE ${arg_LINK} weft_testing fmt::fmt GTest::gmock GTest::gtest_main)
    weft_keep_libraries(test_${name})
    if(arg_TIMEOUT)
        set(limit PROPERTIES TIMEOUT ${arg_TIMEOUT})
    endif()
    if(arg_WINDOWED AND WEFT_WITH_WINDOW)
        add_dependencies(test_${name} weft_window)
    elseif(arg_WINDOWED)
        list(JOIN arg_WINDOWED ":" windowed)
        set(filter TEST_FILTER "-${windowed}")
    endif()
    # Otherwise a name takes in its parameter, which may print as a hundred bytes, and ctest pads each line to match.
    gtest_discover_tests(test_${name} TEST_PREFIX ${name}. NO_PRETTY_VALUES DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60
        ${filter} ${limit})
endfunction()

file(GLOB suites CONFIGURE_DEPENDS framework/*/CMakeLists.txt services/*/CMakeLists.txt tools/*/CMakeLists.txt
    samples/*/CMakeLists.txt end_to_end/CMakeLists.txt formats/CMakeLists.txt fuzz/CMakeLists.txt shipping/CMakeLists.txt)
foreach(suite ${suites})
    get_filename_component(folder ${suite} DIRECTORY)
    add_subdirectory(${folder})
endforeach()

add_test(NAME names COMMAND ${CMAKE_COMMAND} -DFOLDER=${CMAKE_CURRENT_BINARY_DIR}
    -P ${CMAKE_CURRENT_SOURCE_DIR}/name_lengths.cmake)
# Listing the tests writes the files that list them.
set_tests_properties(names PROPERTIES RUN_SERIAL ON)
