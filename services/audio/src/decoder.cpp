// Chooses a stream's decoder, and holds the one for all that libsndfile reads.
#include "decoder.hpp"

#include "byte_stream.hpp"

#include <fmt/core.h>
#include <sndfile.h>

#include <array>
#include <mutex>

namespace weft::detail {
namespace {

class SndfileDecoder final : public Decoder {
public:
    explicit SndfileDecoder(Bytes bytes) : bytes_(std::move(bytes)), stream_{*bytes_} {
        SF_VIRTUAL_IO access{ByteStream::length, ByteStream::seek, ByteStream::read, nullptr, ByteStream::tell};
        SF_INFO info{};
        {
            // libsndfile keeps the reason for a failed open in a global, so the lock must be the process's too.
            static std::mutex openMutex;
            const std::scoped_lock lock(openMutex);
            handle_.reset(sf_open_virtual(&access, SFM_READ, &info, &stream_));
            fault = handle_ ? "" : sf_strerror(nullptr);
            isUnknownFormat = !handle_ && sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT;
        }
        SF_FORMAT_INFO format{.format = info.format & SF_FORMAT_SUBMASK};
        encoding = sf_command(nullptr, SFC_GET_FORMAT_INFO, &format, sizeof format) == 0 ? format.name : "unknown";
        isFlac_ = (info.format & SF_FORMAT_TYPEMASK) == SF_FORMAT_FLAC;
        channels = info.channels;
        rate = info.samplerate;
        frames = info.frames != SF_COUNT_MAX ? std::optional(info.frames) : std::nullopt;
    }

    std::size_t read(std::span<float> samples) override {
        const sf_count_t count = sf_readf_float(handle_.get(), samples.data(), std::ssize(samples) / channels);
        hasError_ = hasError_ || sf_error(handle_.get()) != SF_ERR_NO_ERROR;
        return static_cast<std::size_t>(count * channels);
    }

    [[nodiscard]] bool isComplete() override {
        // Only FLAC states a length that libsndfile does not check against the size of the file.
        if (std::array<float, 8> last{}; isFlac_ && frames > 0) {
            return sf_seek(handle_.get(), *frames - 1, SEEK_SET) >= 0 && read(last) > 0;
        }
        return !hasError_;
    }

    /// Why it did not open; empty if it did.
    std::string fault;
    bool isUnknownFormat = false;

private:
    Bytes bytes_;
    ByteStream stream_;
    std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> handle_{nullptr, sf_close};
    bool isFlac_ = false;
    bool hasError_ = false;
};

/// Where the ID3v2 tags at the start of a file end, with any zeros that pad them.
std::size_t endOfId3Tags(std::string_view bytes) {
    constexpr std::size_t kHeaderSize = 10;
    std::size_t end = 0;
    while (bytes.size() - end > kHeaderSize && bytes.substr(end).starts_with("ID3")) {
        std::size_t size = 0;
        for (const char byte : bytes.substr(end + 6, 4)) {
            size = size << 7U | (static_cast<unsigned char>(byte) & 0x7FU);
        }
        end = std::min(bytes.find_first_not_of('\0', end + kHeaderSize + size), bytes.size());
    }
    return end;
}

} // namespace

Error rateChangeError(long from, long to) {
    return Error(fmt::format("this sound's rate changes from {} Hz to {} Hz", from, to), "save it again, at one rate");
}

std::unique_ptr<Decoder> openDecoder(const Decoder::Bytes& bytes) {
    const std::size_t start = endOfId3Tags(*bytes);
    if (auto mpeg = (*bytes)[start] == '\xFF' ? openMpegDecoder(bytes, start) : nullptr) {
        return mpeg;
    }
    auto decoder = std::make_unique<SndfileDecoder>(bytes);
    // A WAV file can hold MPEG audio, and a recording of a broadcast starts within a frame.
    if (auto mpeg = decoder->isUnknownFormat || decoder->encoding.starts_with("MPEG") ? openMpegDecoder(bytes, start)
                                                                                      : nullptr) {
        return mpeg;
    }
    if (!decoder->fault.empty()) {
        throw Error(fmt::format("this cannot be read as a sound ({})", decoder->fault));
    }
    return decoder;
}

} // namespace weft::detail
