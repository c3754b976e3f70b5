if(NOT WEFT_WITH_PYTHON)
    return()
endif()

# The game is Python and data alone. This only lets `./dev run asteroids` build what runs it.
add_custom_target(asteroids)
add_dependencies(asteroids weft_script)
