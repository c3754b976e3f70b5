add_library(weft_testing STATIC src/process.cpp src/temporary_folder.cpp src/virtual_display.cpp)
target_include_directories(weft_testing PUBLIC include)
target_link_libraries(weft_testing PUBLIC weft::core)
target_compile_definitions(weft_testing PUBLIC
    WEFT_SOURCE_FOLDER="${PROJECT_SOURCE_DIR}"
    WEFT_BINARY_FOLDER="${PROJECT_BINARY_DIR}")
