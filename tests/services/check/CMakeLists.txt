weft_add_test(check check_test.cpp LINK weft::check weft::standard)
