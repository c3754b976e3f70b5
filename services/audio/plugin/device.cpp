#include "device.hpp"

#include <weft/core/math.hpp>
#include <weft/core/registration.hpp>
#include <weft/platform/process.hpp>

#include <SFML/Audio.hpp>
#include <SFML/System/Err.hpp>

#include <cmath>
#include <sstream>
#include <tuple>

namespace weft::audio {
namespace {

#if SFML_VERSION_MAJOR >= 3
using DeviceUser = sf::AudioResource;

bool isDeviceOpen(std::string_view /*errorText*/) {
    // With no device, miniaudio plays into one of its own that discards everything.
    const std::optional<std::string> name = sf::PlaybackDevice::getDevice();
    return name && *name != "NULL Playback Device";
}

std::vector<sf::SoundChannel> channelMap(unsigned channels) {
    return channels == 1 ? std::vector{sf::SoundChannel::Mono}
                         : std::vector{sf::SoundChannel::FrontLeft, sf::SoundChannel::FrontRight};
}
#else
using DeviceUser = sf::AlResource;

bool isDeviceOpen(std::string_view errorText) {
    // SFML 2 reports a failure only as text on its error stream.
    return errorText.empty();
}
#endif

/// SFML keeps the device open while any of its resources lives.
struct DeviceHolder : DeviceUser {
    DeviceHolder() = default;
};

} // namespace

std::shared_ptr<const void> openDevice() {
    std::ostringstream errorText;
    const Registration restoreErrorStream([stream = sf::err().rdbuf(errorText.rdbuf())] { sf::err().rdbuf(stream); });
    std::shared_ptr<const DeviceHolder> holder;
    // ALSA prints dozens of lines about the cards that it does not find, which only a program that links it can stop.
    platform::runSilenced([&holder] { holder = std::make_shared<const DeviceHolder>(); });
    if (!isDeviceOpen(errorText.view())) {
        holder.reset();
    }
    return holder;
}

#if SFML_VERSION_MAJOR >= 3
void load(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned channels, unsigned rate) {
    std::ignore = buffer.loadFromSamples(samples.data(), samples.size(), channels, rate, channelMap(channels));
}

void setLooping(sf::Sound& sound, bool loops) {
    sound.setLooping(loops);
}

void setLevels(sf::SoundSource& source, float gain, float pan, bool isMono) {
    // miniaudio's pan only turns the far speaker down, so the near one's share goes into the volume.
    const Vec2 gains = isMono ? directionOf(Angle::degrees((1.0 - std::abs(pan)) * 45)) : Vec2(1);
    source.setSpatializationEnabled(false);
    source.setPan(std::copysign(1 - gains.y / gains.x, pan));
    source.setVolume(gain * gains.x * 100);
}

void SampleStream::setFormat(unsigned channels, unsigned rate) {
    initialize(channels, rate, channelMap(channels));
}
#else
void load(sf::SoundBuffer& buffer, std::span<const std::int16_t> samples, unsigned channels, unsigned rate) {
    buffer.loadFromSamples(samples.data(), samples.size(), channels, rate);
}

void setLooping(sf::Sound& sound, bool loops) {
    sound.setLoop(loops);
}

void setLevels(sf::SoundSource& source, float gain, float pan, bool /*isMono*/) {
    // OpenAL Soft pans a source at this angle fully to one speaker. It does not position stereo sources.
    constexpr double kHardPanDegrees = 60;
    const Vec2 direction = directionOf(Angle::degrees(pan * kHardPanDegrees));
    source.setRelativeToListener(true);
    source.setAttenuation(0);
    source.setPosition(direction.y, 0, -direction.x);
    source.setVolume(gain * 100);
}

void SampleStream::setFormat(unsigned channels, unsigned rate) {
    initialize(channels, rate);
}
#endif

} // namespace weft::audio
