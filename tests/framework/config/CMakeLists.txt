weft_add_test(config layers_test.cpp macros_test.cpp validation_test.cpp LINK weft::config)
target_include_directories(test_config PRIVATE ../support)
