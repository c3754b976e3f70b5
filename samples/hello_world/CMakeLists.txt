weft_add_plugin(hello_world hello_world.cpp hud.cpp pause_menu.cpp walker.cpp LINK weft::collision weft::input_service)
# Jack's hands are a script.
if(WEFT_WITH_PYTHON)
    add_dependencies(hello_world weft_script)
endif()
