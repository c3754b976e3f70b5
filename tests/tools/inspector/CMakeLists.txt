if(NOT TARGET weft_inspector)
    return()
endif()

weft_add_test(inspector edits_test.cpp input_gate_test.cpp profile_command_test.cpp real_window_test.cpp
    LINK weft_inspector_gate weft::replay weft::standard nlohmann_json::nlohmann_json)
add_dependencies(test_inspector weft weft_inspector weft_window)
