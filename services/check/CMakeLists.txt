weft_add_module(check src/check.cpp src/fix.cpp PUBLIC weft::world)
