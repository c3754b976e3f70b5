#include "stream.hpp"

#include <algorithm>

namespace weft::audio {

// SFML 2 queues three chunks, so a third of a second each outlasts a long stall. SFML 3 asks for a chunk while the
// device waits, so there it must be short.
constexpr int kChunksPerSecond = SFML_VERSION_MAJOR >= 3 ? 20 : 3;

Stream::Stream(const Voice& voice)
    : reader_(*voice.sound, voice.isPanned), loops_(voice.loops),
      samples_(static_cast<std::size_t>(voice.sound->rate / kChunksPerSecond + 1) *
               static_cast<std::size_t>(reader_.channels())) {
    setFormat(static_cast<unsigned>(reader_.channels()), static_cast<unsigned>(voice.sound->rate));
}

Stream::~Stream() {
    // The thread must end before the members that it uses.
    stop();
}

bool Stream::onGetData(Chunk& chunk) {
    std::size_t count = reader_.read(samples_);
    // Looping within a chunk leaves no gap, however short the sound.
    for (std::size_t more = 1; loops_ && more > 0 && count < samples_.size(); count += more) {
        reader_.rewind();
        more = reader_.read(std::span(samples_).subspan(count));
    }
    // SFML 3.1 drops the last few milliseconds of what it plays, so the last chunk is silence.
    std::ranges::fill(std::span(samples_).subspan(count), 0);
    chunk = {samples_.data(), samples_.size()};
    return count > 0;
}

void Stream::onSeek(sf::Time /*time*/) {
    // Weft never seeks, so SFML calls this only to go back to the start.
    reader_.rewind();
}

} // namespace weft::audio
