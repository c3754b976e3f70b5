weft_add_test(platform files_test.cpp process_test.cpp LINK weft::platform)
