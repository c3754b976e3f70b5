pkg_check_modules(sndfile REQUIRED IMPORTED_TARGET sndfile)

# What games call. It is in every build, and needs no sound card.
weft_add_module(audio_service src/audio.cpp src/sound.cpp src/speakers.cpp src/voices.cpp src/volume_groups.cpp
    PUBLIC weft::graphics PRIVATE PkgConfig::sndfile)
weft_embed(weft_audio_service kAudioModels models/Speaker.flat)

if(NOT WEFT_WITH_AUDIO)
    return()
endif()

weft_find_sfml(audio)
weft_add_plugin(weft_audio plugin/device.cpp plugin/sound_card.cpp plugin/stream.cpp
    LINK weft::audio_service SFML::Audio)
