// MP3 and MP2, through libmpg123. libsndfile uses it too, but stops at a length that it may only have guessed from the
// first frame.
#include "byte_stream.hpp"
#include "decoder.hpp"

#include <mpg123.h>

namespace weft::detail {
namespace {

class MpegDecoder final : public Decoder {
public:
    MpegDecoder(Bytes bytes, std::size_t start)
        : bytes_(std::move(bytes)), stream_{std::string_view(*bytes_).substr(start)} {}

    /// Reads the header and counts the frames. Gives false if the bytes are no MPEG audio.
    bool open() {
        // Any data holds what looks like a frame, sooner or later. A real frame has fewer bytes than this.
        constexpr off_t kMaxFirstFrameOffset = 4096;
        mpg123_handle* mpeg = handle_.get();
        if (mpeg == nullptr) {
            throw std::bad_alloc();
        }
        mpg123_param(mpeg, MPG123_ADD_FLAGS, MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_GAPLESS, 0);
        mpg123_param(mpeg, MPG123_REMOVE_FLAGS, MPG123_AUTO_RESAMPLE, 0);
        // Where files were joined, tags of any length lie between frames.
        mpg123_param(mpeg, MPG123_RESYNC_LIMIT, -1, 0);
        mpg123_replace_reader_handle(mpeg, readBytes, seek, nullptr);
        long hertz = 0;
        int sampleType = 0;
        mpg123_frameinfo first{};
        if (mpg123_open_handle(mpeg, &stream_) != MPG123_OK ||
            mpg123_getformat(mpeg, &hertz, &channels, &sampleType) != MPG123_OK ||
            mpg123_info(mpeg, &first) != MPG123_OK || mpg123_framepos(mpeg) > kMaxFirstFrameOffset) {
            return false;
        }
        // A later frame with other channels is mixed to these.
        mpg123_format_none(mpeg);
        mpg123_format(mpeg, hertz, channels, sampleType);
        rate = static_cast<int>(hertz);
        encoding = "MPEG Layer " + std::string(static_cast<std::size_t>(first.layer), 'I');
        // With no size to guess from, the only length that it gives is one that the file states.
        mpg123_set_filesize(mpeg, -1);
        const off_t stated = mpg123_length(mpeg);
        mpg123_set_filesize(mpeg, static_cast<off_t>(ByteStream::length(&stream_)));
        // This counts the frames, and decodes none.
        isComplete_ = mpg123_scan(mpeg) == MPG123_OK;
        frames = mpg123_length(mpeg);
        isComplete_ = isComplete_ && frames >= stated;
        return true;
    }

    std::size_t read(std::span<float> samples) override {
        std::size_t bytes = 0;
        const std::size_t room = samples.size() - samples.size() % static_cast<std::size_t>(channels);
        mpg123_read(handle_.get(), samples.data(), room * sizeof(float), &bytes);
        return bytes / sizeof(float);
    }

    [[nodiscard]] bool isComplete() override {
        mpg123_handle* mpeg = handle_.get();
        mpg123_format_all(mpeg);
        for (int step = MPG123_OK; step == MPG123_OK || step == MPG123_NEW_FORMAT;
             step = mpg123_framebyframe_next(mpeg)) {
            if (mpg123_frameinfo frame{};
                step == MPG123_NEW_FORMAT && mpg123_info(mpeg, &frame) == MPG123_OK && frame.rate != rate) {
                throw rateChangeError(rate, frame.rate);
            }
        }
        return isComplete_;
    }

private:
    static ssize_t readBytes(void* stream, void* into, std::size_t wanted) {
        return ByteStream::read(into, static_cast<std::int64_t>(wanted), stream);
    }
    static off_t seek(void* stream, off_t offset, int from) {
        return static_cast<off_t>(ByteStream::seek(offset, from, stream));
    }

    Bytes bytes_;
    ByteStream stream_;
    std::unique_ptr<mpg123_handle, void (*)(mpg123_handle*)> handle_{mpg123_new(nullptr, nullptr), mpg123_delete};
    bool isComplete_ = false;
};

} // namespace

std::unique_ptr<Decoder> openMpegDecoder(const Decoder::Bytes& bytes, std::size_t start) {
    auto decoder = std::make_unique<MpegDecoder>(bytes, start);
    return decoder->open() ? std::move(decoder) : nullptr;
}

} // namespace weft::detail
