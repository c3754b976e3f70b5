weft_add_test(motion motion_test.cpp LINK weft::motion)
