if(NOT WEFT_WITH_PYTHON)
    return()
endif()

file(GLOB sources CONFIGURE_DEPENDS *.cpp)
weft_add_test(script ${sources} LINK nlohmann_json::nlohmann_json weft::standard)
target_include_directories(test_script PRIVATE ${PROJECT_SOURCE_DIR}/services/script/include)
add_dependencies(test_script weft weft_script hello_world)
