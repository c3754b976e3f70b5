file(GLOB sources CONFIGURE_DEPENDS *.cpp)
weft_add_test(end_to_end ${sources} LINK nlohmann_json::nlohmann_json weft::graphics
    WINDOWED KeysInAWindow.* HelloWorld.*Window*)
add_dependencies(test_end_to_end weft hello_world chase dog follow_target swarm)
