weft_add_test(check check_test.cpp entity_checks_test.cpp unread_kinds_test.cpp LINK weft::check weft::standard)
add_dependencies(test_check weft)
