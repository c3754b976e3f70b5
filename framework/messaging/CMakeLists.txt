weft_add_module(messaging src/bus.cpp src/channel.cpp src/message_queue.cpp src/subscribers.cpp PUBLIC weft::core)
