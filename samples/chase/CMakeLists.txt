weft_add_plugin(chase brain.cpp chase.cpp controls.cpp effects.cpp hero.cpp hud.cpp instruments.cpp panel.cpp
    LINK weft::collision weft::input_service weft::motion)
