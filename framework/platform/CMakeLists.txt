pkg_check_modules(libuv REQUIRED IMPORTED_TARGET libuv>=1.38)
pkg_check_modules(libelf REQUIRED IMPORTED_TARGET libelf)

# src/windows has a counterpart of each file in src/posix. `./dev test --on mingw` compiles those.
weft_add_module(platform
    src/files.cpp src/folder_watcher.cpp src/paths.cpp src/process.cpp src/shared_library.cpp src/transcode.cpp
    src/posix/files.cpp src/posix/process.cpp src/posix/shared_library.cpp
    PRIVATE Boost::filesystem PkgConfig::libelf PkgConfig::libuv ${CMAKE_DL_LIBS})
target_compile_features(weft_platform PUBLIC cxx_std_20)
