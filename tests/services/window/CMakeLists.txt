if(NOT WEFT_WITH_WINDOW)
    return()
endif()

weft_add_test(pads pads_test.cpp LINK weft_window_pads PkgConfig::sdl2)
weft_add_test(window window_test.cpp LINK weft::graphics weft::input_service)
add_dependencies(test_window weft_window)
