if(NOT TARGET weft_inspector)
    return()
endif()

weft_add_test(inspector edits_test.cpp input_router_test.cpp live_check_test.cpp profile_command_test.cpp
    real_window_test.cpp
    LINK weft_inspector_logic weft::replay weft::standard nlohmann_json::nlohmann_json)
add_dependencies(test_inspector weft weft_inspector weft_window)
if(WEFT_WITH_PYTHON)
    add_dependencies(test_inspector weft_script)
    target_compile_definitions(test_inspector PRIVATE WEFT_TEST_SCRIPTS)
endif()
