#pragma once

#include <weft/testing/scoped_variable.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <mutex>
#include <thread>

namespace weft::testing {

/// Takes 16-bit stereo through a pipe, as fast as a real card would. SFML 2 reaches it through OpenAL's WAV writer, and
/// SFML 3 through ALSA. While it lives, this process and its children find no other card and no sound server.
class FakeSoundCard {
public:
    explicit FakeSoundCard(int rate) {
        const std::string pipe = folder().path("mix");
        folder().write("alsa.conf", fmt::format("pcm.default {{ hint.description Fake type plug slave {{\n"
                                                "format S16_LE channels 2 rate {}\n"
                                                "pcm {{ type file format raw file '{}' slave.pcm {{ type null }} }}\n"
                                                "}} }}\n",
                                                rate, pipe));
        folder().write("alsoft.conf", fmt::format("[general]\nchannels = stereo\nfrequency = {}\nsample-type = int16\n"
                                                  "hrtf = false\ndither = false\noutput-limiter = false\n"
                                                  "[wave]\nfile = {}\n",
                                                  rate, pipe));
        if (mkfifo(pipe.c_str(), S_IRUSR | S_IWUSR) != 0 && errno != EEXIST) {
            throw Error("cannot make " + pipe);
        }
        const int file = open(pipe.c_str(), O_RDWR | O_NONBLOCK | O_CLOEXEC);
        reader_ = std::jthread([this, rate, file](const std::stop_token& stop) {
            std::string piece(static_cast<std::size_t>(rate) / 100 * kFrameBytes, 0);
            for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(10))) {
                const ssize_t count = read(file, piece.data(), piece.size());
                const std::scoped_lock lock(mutex_);
                heard_.append(piece, 0, static_cast<std::size_t>(std::max<ssize_t>(count, 0)));
            }
            close(file);
        });
    }

    /// Every sample so far, left and right in turn.
    [[nodiscard]] std::vector<std::int16_t> samples() const {
        const std::scoped_lock lock(mutex_);
        std::string_view bytes = heard_;
        if (bytes.starts_with("RIFF")) {
            bytes.remove_prefix(bytes.find("data") + 8);
        }
        std::vector<std::int16_t> samples(bytes.size() / kFrameBytes * 2);
        std::copy_n(bytes.begin(), samples.size() * 2, reinterpret_cast<char*>(samples.data()));
        return samples;
    }

private:
    static constexpr std::size_t kFrameBytes = 4;

    /// Both libraries read their settings once, so every card of a process has the same files.
    static const TemporaryFolder& folder() {
        static const TemporaryFolder kFolder;
        return kFolder;
    }

    ScopedVariable alsa_{"ALSA_CONFIG_PATH", folder().path("alsa.conf")};
    ScopedVariable openAl_{"ALSOFT_CONF", folder().path("alsoft.conf")};
    ScopedVariable drivers_{"ALSOFT_DRIVERS", "wave"};
    ScopedVariable pulse_{"PULSE_SERVER", "unix:" + folder().path("absent")};
    ScopedVariable jack_{"JACK_DEFAULT_SERVER", "absent"};
    mutable std::mutex mutex_;
    std::string heard_;
    std::jthread reader_;
};

} // namespace weft::testing
