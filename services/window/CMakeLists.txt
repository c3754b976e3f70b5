# The input watch only paints on a canvas, and so links no display library.
weft_add_module(input_watch src/input_watch.cpp src/watch_painter.cpp
    PUBLIC weft::host PRIVATE weft::graphics weft::input_service)

if(NOT WEFT_WITH_WINDOW)
    return()
endif()

weft_find_sfml(graphics)
find_package(X11 REQUIRED)
pkg_check_modules(gl REQUIRED IMPORTED_TARGET GLOBAL gl)
pkg_check_modules(xkbcommon REQUIRED IMPORTED_TARGET xkbcommon)
pkg_check_modules(sdl2 REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.14)

# For a plugin that draws in the window. It reaches the window as a service, and so links nothing of it.
add_library(weft_window_headers INTERFACE)
target_include_directories(weft_window_headers INTERFACE include)

# A library of its own, so that the benchmark of drawing runs the same code as the window.
add_library(weft_window_renderer STATIC src/renderer.cpp)
target_include_directories(weft_window_renderer PUBLIC include src)
target_link_libraries(weft_window_renderer PUBLIC weft::graphics SFML::Graphics PRIVATE PkgConfig::gl fmt::fmt)
set_target_properties(weft_window_renderer PROPERTIES POSITION_INDEPENDENT_CODE ON)

# Likewise, so that pads are tested with no display.
add_library(weft_window_pads STATIC src/pads.cpp)
target_include_directories(weft_window_pads PUBLIC src)
target_link_libraries(weft_window_pads PUBLIC weft::input PRIVATE PkgConfig::sdl2 fmt::fmt)
set_target_properties(weft_window_pads PROPERTIES POSITION_INDEPENDENT_CODE ON)

weft_add_plugin(weft_window src/key_symbols.cpp src/window.cpp src/x11.cpp
    LINK weft_window_pads weft_window_renderer weft::input_service PkgConfig::gl PkgConfig::xkbcommon X11::X11 fmt::fmt)
# Xlib's macros, such as None, would break the files after it.
set_source_files_properties(src/x11.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
