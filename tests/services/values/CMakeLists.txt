weft_add_test(values built_in_test.cpp groups_test.cpp kinds_test.cpp rules_test.cpp settings_test.cpp
    LINK weft::check weft::standard)
