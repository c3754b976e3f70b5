// All that differs between SFML 2, which plays through OpenAL, and SFML 3, which plays through miniaudio.
#pragma once

#include <SFML/Audio/Sound.hpp>
#include <SFML/Audio/SoundBuffer.hpp>
#include <SFML/Audio/SoundStream.hpp>

#include <cstdint>
#include <memory>
#include <span>

namespace weft::audio {

/// Opens the sound device with stderr silenced. It stays open while the result lives; null if there is none.
[[nodiscard]] std::shared_ptr<const void> openDevice();

/// Fills a buffer with mono or stereo samples. One that the device refuses stays empty, and so is silent.
void load(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned channels, unsigned rate);
void setLooping(sf::Sound& sound, bool loops);
/// Sets a gain from 0 to 1 and, for a mono source, a pan from -1 to 1 of constant power.
void setLevels(sf::SoundSource& source, float gain, float pan, bool isMono);

/// A stream of mono or stereo samples.
class SampleStream : public sf::SoundStream {
protected:
    void setFormat(unsigned channels, unsigned rate);
};

} // namespace weft::audio
