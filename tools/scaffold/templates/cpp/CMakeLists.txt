cmake_minimum_required(VERSION 3.22)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
project(game LANGUAGES CXX)

# The package lies beside the `weft` on the PATH, or beside what that links to. -Dweft_ROOT=PREFIX chooses another.
find_program(host weft NO_CACHE)
file(REAL_PATH "${host}" host)
cmake_path(GET host PARENT_PATH host_folder)
find_package(weft 0.2 REQUIRED HINTS "${host_folder}/..")

weft_add_plugin(game game.cpp LINK weft::standard)
# These two shorten the wait between saving game.cpp and seeing the change. -DCMAKE_BUILD_TYPE=Release optimises fully.
target_compile_options(game PRIVATE $<$<CONFIG:>:-O1>)
target_precompile_headers(game PRIVATE <weft/host/plugin.hpp> <weft/input/input.hpp> <weft/world/world.hpp>)

enable_testing()
add_test(NAME play COMMAND sh tests/play.sh $<TARGET_FILE:weft::weft> WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}")
