if(NOT WEFT_WITH_INSPECTOR OR NOT WEFT_WITH_WINDOW)
    return()
endif()

find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# The parts that draw nothing are a library of their own, so that they are tested with no display.
add_library(weft_inspector_logic STATIC src/input_router.cpp src/live_check.cpp)
target_include_directories(weft_inspector_logic PUBLIC src)
target_link_libraries(weft_inspector_logic PUBLIC weft::check weft::input)
set_target_properties(weft_inspector_logic PROPERTIES POSITION_INDEPENDENT_CODE ON)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/(input_router|live_check)\\.cpp$")
weft_add_plugin(weft_inspector ${sources}
    LINK weft_inspector_logic weft_window_headers weft::crowd weft::input_service weft::trees PkgConfig::imgui OpenGL::GL
    fmt::fmt)
# Little here is hot, and full optimisation would double the time of this target.
target_compile_options(weft_inspector PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
