find_package(GIF REQUIRED)
find_package(ZLIB REQUIRED)
pkg_check_modules(image_encoders REQUIRED IMPORTED_TARGET libjpeg libwebp)

weft_add_test(graphics
    aseprite_test.cpp atlas_test.cpp camera_test.cpp canvas_test.cpp exported_sprite_test.cpp image_test.cpp
    font_test.cpp geometry_test.cpp scene_test.cpp sheet_test.cpp
    LINK weft::check weft::graphics GIF::GIF PkgConfig::image_encoders ZLIB::ZLIB)
