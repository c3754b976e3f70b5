weft_add_module(input
    src/action_element.cpp src/action_map.cpp src/action_map_editor.cpp src/action_mapper.cpp src/binding.cpp
    src/binding_state.cpp src/binding_table.cpp src/chord.cpp src/conflicts.cpp src/control.cpp src/device_event.cpp
    src/devices.cpp src/event_tracker.cpp src/input_script.cpp src/key_naming.cpp src/keyboard_layout.cpp
    src/map_stack.cpp src/rebinding.cpp src/saved_bindings.cpp
    PUBLIC weft::text weft::messaging)

weft_add_module(input_service src/input.cpp src/map_tool.cpp PUBLIC weft::input weft::assets_service)
