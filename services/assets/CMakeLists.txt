pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)
find_package(Threads REQUIRED)

weft_add_module(assets
    src/asset_index.cpp src/asset_info.cpp src/asset_library.cpp src/asset_web.cpp src/content_hashes.cpp
    src/content_tags.cpp src/folder_files.cpp src/foreign_folders.cpp src/glob.cpp src/hot_reload.cpp
    src/id_matching.cpp src/id_record.cpp src/id_recorder.cpp src/load_attempt.cpp src/ntriples.cpp src/overrides.cpp
    src/pack_files.cpp src/path_reference.cpp src/path_tagger.cpp src/percent_encoding.cpp src/preload.cpp
    src/progress.cpp src/reference_graph.cpp src/resolution.cpp src/root_scan.cpp src/taggers.cpp
    src/unsupported_formats.cpp src/urn.cpp src/variant_groups.cpp src/web_faults.cpp src/web_metadata.cpp
    src/write_pack.cpp
    PUBLIC weft::text
    PRIVATE Boost::headers PkgConfig::libzip Threads::Threads)
weft_embed(weft_assets kBuiltInTaggers defaults/LogicalIdTagger.ini defaults/MimeTagger.ini defaults/PathTagger.ini)

weft_add_module(assets_service src/assets.cpp PUBLIC weft::assets weft::host)
