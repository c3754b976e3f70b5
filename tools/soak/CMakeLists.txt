weft_add_module(soak
    src/finite_check.cpp src/memory_trend.cpp src/random_player.cpp src/rewritten_assets.cpp src/soak.cpp
    src/supervisor.cpp
    PUBLIC weft::replay
    PRIVATE weft::graphics weft::input_service)
