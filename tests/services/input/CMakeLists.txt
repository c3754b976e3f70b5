weft_add_test(input
    action_map_editor_test.cpp action_map_test.cpp actions_test.cpp analogue_test.cpp binding_test.cpp capture_test.cpp
    input_script_test.cpp input_service_test.cpp keyboard_layout_test.cpp map_stack_test.cpp places_test.cpp
    random_input_test.cpp rebinding_test.cpp saved_bindings_test.cpp
    LINK weft::input_service)
