pkg_check_modules(sound_encoders REQUIRED IMPORTED_TARGET ogg sndfile)

weft_add_test(audio audio_test.cpp sound_length_test.cpp sound_test.cpp
    LINK weft::check weft::tree_nodes weft::audio_service PkgConfig::sound_encoders)

if(WEFT_WITH_AUDIO)
    target_sources(test_audio PRIVATE mixer_test.cpp)
    target_include_directories(test_audio PRIVATE ../../framework/support)
    add_dependencies(test_audio weft weft_audio)
endif()
