add_library(shepherd_autopilot STATIC autopilot.cpp)
target_include_directories(shepherd_autopilot PUBLIC . ${PROJECT_SOURCE_DIR}/samples/shepherd/src)
target_link_libraries(shepherd_autopilot PUBLIC weft::standard weft_testing fmt::fmt)
add_dependencies(shepherd_autopilot shepherd)

add_executable(play_shepherd play_shepherd.cpp)
target_link_libraries(play_shepherd PRIVATE shepherd_autopilot)

weft_add_test(shepherd shepherd_test.cpp LINK shepherd_autopilot)
