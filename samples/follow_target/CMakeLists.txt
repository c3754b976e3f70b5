weft_add_plugin(follow_target follow_target.cpp LINK weft::crowd)

# A copy in a folder of its own, for WEFT_PLUGINS_PATH, which loads every plugin that it finds.
add_custom_command(TARGET follow_target POST_BUILD
    COMMAND ${CMAKE_COMMAND} -E make_directory ${PROJECT_BINARY_DIR}/plugins
    COMMAND ${CMAKE_COMMAND} -E copy $<TARGET_FILE:follow_target> ${PROJECT_BINARY_DIR}/plugins)
