# Functions that declare modules, plugins and embedded files.

# weft_add_module(NAME SOURCES... [PUBLIC libraries...] [PRIVATE libraries...])
# Makes the shared library weft::NAME. Undefined symbols fail the link, so that a wrong dependency fails the build.
function(weft_add_module name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "PUBLIC;PRIVATE")
    add_library(weft_${name} SHARED ${arg_UNPARSED_ARGUMENTS})
    add_library(weft::${name} ALIAS weft_${name})
    target_include_directories(weft_${name} PUBLIC ${CMAKE_CURRENT_SOURCE_DIR}/include)
    target_link_libraries(weft_${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE} fmt::fmt)
    target_link_options(weft_${name} PRIVATE LINKER:--no-undefined)
    set_target_properties(weft_${name} PROPERTIES LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
endfunction()

# weft_add_plugin(NAME SOURCES... [LINK libraries...])
# Makes NAME.so, which a game loads with `[Game] Plugins = NAME`. It lands beside the host.
function(weft_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
    set(exports ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin_exports.map)
    add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE weft::host ${arg_LINK})
    target_link_options(${name} PRIVATE LINKER:--no-undefined LINKER:--version-script=${exports})
    set_target_properties(${name} PROPERTIES
        PREFIX ""
        CXX_VISIBILITY_PRESET hidden
        LINK_DEPENDS ${exports}
        LIBRARY_OUTPUT_DIRECTORY "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
endfunction()

# weft_embed(TARGET VARIABLE FILES...)
# Writes VARIABLE.inc for TARGET to include. It defines VARIABLE, an array of weft::EmbeddedFile.
function(weft_embed target variable)
    set(entries "")
    foreach(file ${ARGN})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        get_filename_component(name ${file} NAME)
        file(SIZE ${CMAKE_CURRENT_SOURCE_DIR}/${file} size)
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "    weft::EmbeddedFile{\"${name}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    file(CONFIGURE OUTPUT embedded/${variable}.inc @ONLY CONTENT
        "#include <weft/core/embedded_file.hpp>\n#include <array>\nconstexpr std::array @variable@{\n@entries@};\n")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
