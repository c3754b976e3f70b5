# In a copy of this folder, the game builds against an installed Weft, as one from `weft new` does.
if(NOT TARGET weft::standard)
    cmake_minimum_required(VERSION 3.22)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build")
    project(shepherd LANGUAGES CXX)
    find_package(weft 0.2 REQUIRED)
endif()

weft_add_plugin(shepherd
    src/controls.cpp src/dog.cpp src/flock.cpp src/gate.cpp src/hud.cpp src/level.cpp src/menu.cpp src/minimap.cpp
    src/progress.cpp src/scene.cpp src/screens.cpp src/shepherd.cpp src/view.cpp src/widgets.cpp src/wolf.cpp
    LINK weft::standard)
