add_library(weft_testing STATIC src/process.cpp src/temporary_folder.cpp src/virtual_display.cpp)
target_include_directories(weft_testing PUBLIC include)
target_link_libraries(weft_testing PUBLIC weft::core)
target_compile_definitions(weft_testing PUBLIC
    WEFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    WEFT_BINARY_FOLDER="${PROJECT_BINARY_DIR}")

add_library(weft_keep_libraries OBJECT ../sanitizers/keep_libraries.cpp)
target_compile_definitions(weft_keep_libraries PRIVATE WEFT_BINARY_FOLDER="${PROJECT_BINARY_DIR}")

# weft_keep_libraries(PROGRAM) is for a program that may load the plugins of the window or of sound.
function(weft_keep_libraries program)
    if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
        target_link_libraries(${program} PRIVATE weft_keep_libraries)
    endif()
endfunction()
weft_keep_libraries(weft)
