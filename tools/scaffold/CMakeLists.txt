weft_add_module(scaffold src/new_game.cpp PUBLIC weft::core PRIVATE weft::standard)

file(GLOB_RECURSE templates RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS templates/*)
list(FILTER templates EXCLUDE REGEX "/(__pycache__|[.]mypy_cache)/")
weft_embed(weft_scaffold kTemplateFiles ${templates} KEEP_FOLDERS)
get_target_property(stubs weft_python_stubs INTERFACE_SOURCES)
weft_embed(weft_scaffold kPythonStubs ${stubs})
