weft_add_test(crowd allocation_test.cpp arrays_test.cpp entities_test.cpp groups_test.cpp modules_test.cpp
    far_test.cpp searches_test.cpp LINK weft::crowd)
