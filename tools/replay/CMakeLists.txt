find_package(ZLIB REQUIRED)

weft_add_module(replay
    src/block_file.cpp src/comparison.cpp src/float_track.cpp src/input_export.cpp src/moments.cpp src/playback.cpp
    src/record_coder.cpp src/recorded_assets.cpp src/recorded_settings.cpp src/recorder.cpp src/recording.cpp
    src/run_sources.cpp src/snapshot.cpp src/watched_files.cpp
    PUBLIC weft::host
    PRIVATE weft::input_service ZLIB::ZLIB)
