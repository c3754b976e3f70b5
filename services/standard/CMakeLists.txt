weft_add_module(standard src/headless_game.cpp src/script_engine.cpp src/standard.cpp
    PUBLIC weft::audio_service weft::collision weft::crowd weft::input_service weft::motion weft::particles
    weft::tilemap weft::navigation weft::tree_nodes)
