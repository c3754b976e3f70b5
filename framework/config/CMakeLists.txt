weft_add_module(config src/config.cpp src/macros.cpp src/validation.cpp PUBLIC weft::text)
