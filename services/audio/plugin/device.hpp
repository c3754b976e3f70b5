#pragma once

#include <SFML/Audio/SoundBuffer.hpp>

#include <memory>

namespace weft::audio {

/// Opens the sound device without a word on stderr. It stays open while the result lives; null if there is none.
[[nodiscard]] std::unique_ptr<sf::SoundBuffer> openDevice();

} // namespace weft::audio
