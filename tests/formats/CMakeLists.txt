weft_add_test(formats version_1_test.cpp LINK weft::replay weft::standard)
