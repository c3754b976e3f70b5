if(NOT WEFT_WITH_INSPECTOR OR NOT WEFT_WITH_WINDOW)
    return()
endif()

find_package(OpenGL REQUIRED)
pkg_check_modules(imgui REQUIRED IMPORTED_TARGET imgui)

# A library of its own, so that it is tested with no display.
add_library(weft_inspector_gate STATIC src/input_gate.cpp)
target_include_directories(weft_inspector_gate PUBLIC src)
target_link_libraries(weft_inspector_gate PUBLIC weft::input)
set_target_properties(weft_inspector_gate PROPERTIES POSITION_INDEPENDENT_CODE ON)

weft_add_plugin(weft_inspector
    src/asset_preview.cpp src/asset_survey.cpp src/assets_panel.cpp src/bus_panel.cpp src/crowd_panel.cpp
    src/entities_panel.cpp src/entity_list.cpp src/faults_panel.cpp src/gl_painter.cpp src/gui.cpp src/gui_input.cpp
    src/input_panel.cpp src/inspector.cpp src/message_text.cpp src/overlays.cpp src/picker.cpp src/scene.cpp src/subject.cpp
    src/time_panel.cpp src/tree_panel.cpp src/value_editor.cpp src/widgets.cpp src/workbench.cpp
    LINK weft_inspector_gate weft_window_headers weft::crowd weft::input_service weft::trees PkgConfig::imgui OpenGL::GL
    fmt::fmt)
# Little here is hot, and full optimisation would double the time of this target.
target_compile_options(weft_inspector PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O1>)
