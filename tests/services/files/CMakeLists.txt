# What holds for every file format alike.
find_package(ZLIB REQUIRED)
weft_add_test(files limits_test.cpp saved_forms_test.cpp
    LINK nlohmann_json::nlohmann_json weft::standard ZLIB::ZLIB)
add_dependencies(test_files weft)
if(WEFT_WITH_PYTHON)
    add_dependencies(test_files weft_script)
endif()
target_compile_definitions(test_files PRIVATE WEFT_HAS_PYTHON=$<BOOL:${WEFT_WITH_PYTHON}>)
