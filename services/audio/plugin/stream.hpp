#pragma once

#include "device.hpp"

#include <weft/audio/sound_output.hpp>

namespace weft::audio {

/// A voice that is decoded as it plays, on a thread of SFML's.
class Stream final : public SampleStream {
public:
    explicit Stream(const Voice& voice);
    Stream(const Stream&) = delete;
    Stream& operator=(const Stream&) = delete;
    ~Stream() override;

private:
    bool onGetData(Chunk& chunk) override;
    void onSeek(sf::Time time) override;

    SoundReader reader_;
    bool loops_;
    std::vector<std::int16_t> samples_;
};

} // namespace weft::audio
