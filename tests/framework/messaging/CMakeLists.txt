weft_add_test(messaging bus_test.cpp channel_test.cpp limits_test.cpp observer_test.cpp reference_model_test.cpp
    LINK weft::messaging)

# A program of its own, because it replaces operator new.
weft_add_test(messaging_allocation allocation_test.cpp LINK weft::messaging)
