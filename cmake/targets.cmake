# Declares Weft's own modules.

include(${CMAKE_CURRENT_LIST_DIR}/plugin.cmake)

# Where the libraries lie, from the top of a build tree, an installed prefix and an exported game alike.
set(WEFT_LIBRARY_FOLDER lib/weft)

# weft_add_module(NAME SOURCES... [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the shared library weft::NAME. Undefined symbols fail the link, so that a wrong dependency fails the build.
function(weft_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    add_library(weft_${name} SHARED ${arg_UNPARSED_ARGUMENTS})
    add_library(weft::${name} ALIAS weft_${name})
    target_include_directories(weft_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_link_libraries(weft_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt)
    target_link_options(weft_${name} PRIVATE LINKER:--no-undefined)
    set_target_properties(weft_${name} PROPERTIES
        EXPORT_NAME ${name}
        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/${WEFT_LIBRARY_FOLDER})
    set_property(GLOBAL APPEND PROPERTY WEFT_MODULES weft_${name})
endfunction()
