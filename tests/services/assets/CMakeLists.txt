pkg_check_modules(libzip REQUIRED IMPORTED_TARGET libzip)

weft_add_test(assets
    asset_library_test.cpp asset_web_test.cpp assets_service_test.cpp file_system_test.cpp hot_reload_test.cpp
    foreign_folders_test.cpp
    id_record_test.cpp logical_ids_test.cpp metadata_test.cpp mime_tagger_test.cpp overrides_test.cpp pack_test.cpp
    path_reference_test.cpp path_tagger_test.cpp preload_test.cpp urn_test.cpp variants_test.cpp
    LINK weft::assets_service PkgConfig::libzip)
