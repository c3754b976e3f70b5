weft_add_test(messaging bus_test.cpp channel_test.cpp limits_test.cpp observer_test.cpp reference_model_test.cpp
    LINK weft::messaging)
# g++ would note, at each message that is aligned to 64 bytes, that its version 4.6 passed them otherwise.
target_compile_options(test_messaging PRIVATE -Wno-psabi)

# A program of its own, because it replaces operator new.
weft_add_test(messaging_allocation allocation_test.cpp LINK weft::messaging)
