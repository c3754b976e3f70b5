# `weft new` copies the stubs into a game.
file(GLOB stubs CONFIGURE_DEPENDS stubs/weft/*.pyi)
add_library(weft_python_stubs INTERFACE)
target_sources(weft_python_stubs INTERFACE ${stubs})

if(NOT WEFT_WITH_PYTHON)
    return()
endif()

# A Python of pyenv's that is first on the PATH has no shared library to embed, so the system's is asked for first.
find_program(Python3_EXECUTABLE python3 HINTS /usr/bin)
find_package(Python3 3.10 REQUIRED COMPONENTS Interpreter Development.Embed)
set(PYBIND11_NOPYTHON ON)
find_package(pybind11 2.10 CONFIG REQUIRED)

# The interpreter outlives every host, and each host loads a copy of a plugin. So all the code is in a library that is
# never unloaded, and the plugin is only its entry.
file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
list(FILTER sources EXCLUDE REGEX "/plugin\\.cpp$")
weft_add_module(python ${sources} PRIVATE weft::standard pybind11::pybind11_headers Python3::Python)
target_compile_definitions(weft_python PRIVATE WEFT_PYTHON_PROGRAM="${Python3_EXECUTABLE}")
target_link_options(weft_python PRIVATE LINKER:-z,nodelete)
set_target_properties(weft_python PROPERTIES CXX_VISIBILITY_PRESET hidden)

# At -O3, pybind11's templates would double the time of this target.
target_compile_options(weft_python PRIVATE $<$<CONFIG:Release>:-O1>)

file(GLOB runtime CONFIGURE_DEPENDS runtime/*.py)
weft_embed(weft_python kScriptRuntime ${runtime})
# So that a change to them does not compile pybind11 again.
set_source_files_properties(src/runtime_files.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

if(WEFT_INSTALL)
    install(DIRECTORY stubs DESTINATION share/weft FILES_MATCHING PATTERN *.pyi PATTERN .* EXCLUDE)
endif()

weft_add_plugin(weft_script src/plugin.cpp LINK weft::python)
