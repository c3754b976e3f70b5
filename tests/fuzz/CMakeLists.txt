weft_add_test(fuzz findings_test.cpp readers_test.cpp LINK weft_fuzz_readers)
