weft_add_module(export
    src/export_game.cpp src/export_folder.cpp src/export_settings.cpp src/linux_bundle.cpp src/pack_game.cpp
    src/private_files.cpp src/shipment.cpp src/shipment_report.cpp
    PUBLIC weft::assets_service PRIVATE weft::check weft::standard)
target_compile_definitions(weft_export PRIVATE WEFT_LIBRARY_FOLDER="${WEFT_LIBRARY_FOLDER}")
# An export waits for the disk, so optimising it would only slow the build.
target_compile_options(weft_export PRIVATE -O0)
weft_embed(weft_export kExportFiles desktop_libraries.txt play)
