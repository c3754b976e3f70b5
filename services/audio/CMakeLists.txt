pkg_check_modules(sound_formats REQUIRED IMPORTED_TARGET libmpg123>=1.27 ogg sndfile)

# What games call. It is in every build, and needs no sound card.
weft_add_module(audio_service
    src/audio.cpp src/containers.cpp src/decoder.cpp src/mpeg_decoder.cpp src/sound.cpp src/speakers.cpp
    PUBLIC weft::graphics PRIVATE PkgConfig::sound_formats)
weft_embed(weft_audio_service kAudioModels models/Speaker.flat)

if(NOT WEFT_WITH_AUDIO)
    return()
endif()

weft_find_sfml(audio)
weft_add_plugin(weft_audio plugin/device.cpp plugin/sound_card.cpp LINK weft::audio_service SFML::Audio)
