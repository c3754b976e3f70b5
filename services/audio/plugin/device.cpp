#include "device.hpp"

#include <weft/core/registration.hpp>

#include <SFML/System/Err.hpp>
#include <fcntl.h>
#include <unistd.h>

#include <sstream>

namespace weft::audio {
namespace {

/// ALSA prints dozens of lines about the cards that it does not find, and only a program that links it can stop that.
Registration silenceStandardError() {
    const int kept = fcntl(STDERR_FILENO, F_DUPFD_CLOEXEC, 3);
    if (kept < 0) {
        return {};
    }
    if (const int nowhere = open("/dev/null", O_WRONLY | O_CLOEXEC); nowhere >= 0) {
        dup2(nowhere, STDERR_FILENO);
        close(nowhere);
    }
    return Registration([kept] {
        dup2(kept, STDERR_FILENO);
        close(kept);
    });
}

} // namespace

std::unique_ptr<sf::SoundBuffer> openDevice() {
    std::ostringstream complaints;
    const Registration silence = silenceStandardError();
    const Registration speakAgain([stream = sf::err().rdbuf(complaints.rdbuf())] { sf::err().rdbuf(stream); });
    // SFML opens the device for its first object of any kind, and tells of a failure only in words.
    auto holder = std::make_unique<sf::SoundBuffer>();
    if (!complaints.view().empty()) {
        holder.reset();
    }
    return holder;
}

} // namespace weft::audio
