weft_add_module(core
    src/diagnostics.cpp src/exact_math.cpp src/file_watcher.cpp src/files.cpp src/folder_lock.cpp src/guid.cpp
    src/hash.cpp src/interrupt.cpp src/names.cpp src/random.cpp src/replacing.cpp src/staging.cpp
    src/state_visitor.cpp src/utf8.cpp src/value.cpp src/value_state.cpp src/workers.cpp
    PUBLIC weft::platform glm::glm
    PRIVATE Boost::headers PkgConfig::xxhash TBB::tbb)

configure_file(version.hpp.in include/weft/core/version.hpp)
target_include_directories(weft_core PUBLIC ${CMAKE_CURRENT_BINARY_DIR}/include)
# A fused multiply-add rounds once where other machines round twice, so games inherit the ban.
target_compile_options(weft_core PUBLIC -ffp-contract=off)
