weft_add_module(host
    src/context.cpp src/dependency_order.cpp src/frame_clock.cpp src/game.cpp src/host.cpp src/loop_control.cpp
    src/player_store.cpp src/plugin_file.cpp src/plugin_library.cpp src/registry.cpp src/running_services.cpp
    src/schedule.cpp
    src/edit.cpp src/host_state.cpp
    PUBLIC weft::config weft::messaging
    PRIVATE ${CMAKE_DL_LIBS})
