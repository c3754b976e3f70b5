# What a game's own build uses. It is part of the installed package.

# weft_add_plugin(NAME SOURCES... [LINK libraries...])
# Makes NAME.so, which a game loads with `[Game] Plugins = NAME`. It lands at the top of the build folder or, where
# CMAKE_RUNTIME_OUTPUT_DIRECTORY is set, beside the programs.
function(weft_add_plugin name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "LINK")
    set(exports "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/plugin_exports.map")
    set(folder "${CMAKE_BINARY_DIR}")
    if(CMAKE_RUNTIME_OUTPUT_DIRECTORY)
        set(folder "${CMAKE_RUNTIME_OUTPUT_DIRECTORY}")
    endif()
    add_library(${name} MODULE ${arg_UNPARSED_ARGUMENTS})
    target_link_libraries(${name} PRIVATE weft::host ${arg_LINK})
    target_link_options(${name} PRIVATE LINKER:--no-undefined "LINKER:--version-script=${exports}")
    # The empty expression keeps a generator of several configurations from adding a folder for each.
    set_target_properties(${name} PROPERTIES
        PREFIX ""
        CXX_VISIBILITY_PRESET hidden
        LINK_DEPENDS "${exports}"
        LIBRARY_OUTPUT_DIRECTORY "${folder}$<0:>")
    set_property(GLOBAL APPEND PROPERTY WEFT_PLUGINS ${name})
endfunction()

# weft_embed(TARGET VARIABLE FILES... [KEEP_FOLDERS])
# Writes VARIABLE.inc for TARGET to include. It defines VARIABLE, an array of weft::EmbeddedFile. Each is known by its
# file's name or, with KEEP_FOLDERS, by the path that was given.
function(weft_embed target variable)
    cmake_parse_arguments(PARSE_ARGV 2 arg "KEEP_FOLDERS" "" "")
    set(entries "")
    foreach(file ${arg_UNPARSED_ARGUMENTS})
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
        set(name ${file})
        if(NOT arg_KEEP_FOLDERS)
            get_filename_component(name ${file} NAME)
        endif()
        cmake_path(ABSOLUTE_PATH file)
        file(SIZE ${file} size)
        file(READ ${file} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND entries "    weft::EmbeddedFile{\"${name}\", {\"${bytes}\", ${size}}},\n")
    endforeach()
    file(CONFIGURE OUTPUT embedded/${variable}.inc @ONLY CONTENT
        "#include <weft/core/embedded_file.hpp>\n#include <array>\nconstexpr std::array @variable@{\n@entries@};\n")
    target_include_directories(${target} SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/embedded)
endfunction()
