weft_add_module(host
    src/context.cpp src/dependency_order.cpp src/edit.cpp src/former_store.cpp src/frame_clock.cpp src/game.cpp
    src/host.cpp src/host_state.cpp src/loop_control.cpp src/player_settings.cpp src/player_store.cpp
    src/plugin_library.cpp src/plugin_stamp.cpp
    src/plugin_reload.cpp src/plugin_swap.cpp src/plugin_watcher.cpp src/profile.cpp src/registry.cpp
    src/running_services.cpp src/schedule.cpp src/tool_access.cpp
    PUBLIC weft::config weft::messaging)
