file(GLOB sources CONFIGURE_DEPENDS *.cpp)
add_executable(weft ${sources})
target_link_libraries(weft PRIVATE
    weft::check weft::export weft::input_watch weft::replay weft::scaffold weft::soak weft::standard
    CLI11::CLI11 fmt::fmt)
# Nothing here is hot, and optimising CLI11 would double the time of this target.
target_compile_options(weft PRIVATE -O0)
