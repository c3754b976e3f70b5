weft_add_plugin(hello_world hello_world.cpp hud.cpp jack.cpp pause_menu.cpp LINK weft::collision weft::input_service)
