find_package(Freetype REQUIRED)
find_package(GIF 5.2 REQUIRED)
pkg_check_modules(image_formats REQUIRED IMPORTED_TARGET libexif libjpeg libpng libwebp libwebpdemux stb)

weft_add_module(graphics src/font_kerning.cpp
    src/atlas.cpp src/cameras.cpp src/canvas.cpp src/font.cpp src/geometry.cpp src/graphics.cpp
    src/graphics_plugin.cpp src/image.cpp src/picture.cpp src/picture_check.cpp
    src/images/bmp.cpp src/images/gif.cpp src/images/jpeg.cpp src/images/png.cpp
    src/images/stb.cpp src/images/tga.cpp src/images/webp.cpp
    src/rasterize.cpp src/sheet.cpp src/sprites.cpp
    src/sheets/aseprite_export.cpp src/sheets/aseprite_slices.cpp src/sheets/aseprite_sprites.cpp
    src/sheets/aseprite_tags.cpp src/sheets/export_reader.cpp src/sheets/named_clips.cpp
    src/sheets/sheet_json.cpp src/sheets/sheet_xml.cpp
    PUBLIC weft::world
    PRIVATE Freetype::Freetype GIF::GIF PkgConfig::image_formats)
weft_embed(weft_graphics kBuiltInFonts font/weft_sans.ttf)
weft_embed(weft_graphics kGraphicsModels models/Camera.flat models/Renderable.flat models/Sprite.flat models/Text.flat)
