find_package(Freetype REQUIRED)
find_package(ZLIB REQUIRED)

weft_add_module(graphics src/font_file.cpp src/font_kerning.cpp
    src/atlas.cpp src/cameras.cpp src/canvas.cpp src/font.cpp src/geometry.cpp src/graphics.cpp
    src/graphics_plugin.cpp src/image.cpp src/picture.cpp src/picture_check.cpp src/png_size.cpp
    src/rasterize.cpp src/sheet.cpp src/sheet_json.cpp src/sheet_xml.cpp src/sprites.cpp
    PUBLIC weft::world
    PRIVATE Freetype::Freetype PkgConfig::stb ZLIB::ZLIB)
weft_embed(weft_graphics kBuiltInFonts font/weft_sans.ttf)
weft_embed(weft_graphics kGraphicsModels models/Camera.flat models/Renderable.flat models/Sprite.flat models/Text.flat)
