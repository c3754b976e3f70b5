find_package(ZLIB REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS src/*.cpp)
weft_add_module(replay ${sources} PUBLIC weft::host PRIVATE weft::input_service ZLIB::ZLIB)
