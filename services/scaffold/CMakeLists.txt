weft_add_module(scaffold src/new_game.cpp PUBLIC weft::core PRIVATE weft::standard)

file(GLOB_RECURSE templates RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS templates/*)
list(FILTER templates EXCLUDE REGEX "/(__pycache__|[.]mypy_cache)/")
file(GLOB stubs RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} CONFIGURE_DEPENDS ../script/stubs/weft/*.pyi)
weft_embed(weft_scaffold kTemplateFiles ${templates} ${stubs} KEEP_FOLDERS)
