weft_add_test(core
    diagnostics_test.cpp exact_math_test.cpp files_test.cpp identity_test.cpp math_test.cpp names_test.cpp
    random_test.cpp registration_test.cpp state_hasher_test.cpp utf8_test.cpp value_test.cpp workers_test.cpp
    staging_test.cpp
    LINK weft::core)
