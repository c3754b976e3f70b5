if(NOT WEFT_WITH_WINDOW)
    return()
endif()

weft_add_test(pads pads_test.cpp LINK weft_window_pads PkgConfig::sdl2)
find_package(X11 REQUIRED COMPONENTS Xtst)
weft_add_test(window fake_devices.cpp layouts_test.cpp window_test.cpp
    LINK weft::graphics weft::input_service X11::X11 X11::Xtst)
# Xlib's macros would break the files after it.
set_source_files_properties(fake_devices.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
target_include_directories(test_window PRIVATE ../../framework/support)
add_dependencies(test_window weft_window)
