weft_add_module(messaging src/bus.cpp src/channel.cpp src/subscribers.cpp PUBLIC weft::core)
