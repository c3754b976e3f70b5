weft_add_module(host
    src/context.cpp src/dependency_order.cpp src/edit.cpp src/game.cpp src/host.cpp src/host_state.cpp
    src/loop_control.cpp src/player_settings.cpp src/player_store.cpp src/plugin_library.cpp src/plugin_reload.cpp
    src/plugin_watcher.cpp src/profile.cpp src/registry.cpp src/running_services.cpp src/schedule.cpp
    PUBLIC weft::config weft::messaging)
