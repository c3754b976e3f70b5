// Reads BMP files, of Windows and OS/2. The libraries that do so bring a display's libraries with them.
#include "raw_texels.hpp"

#include <fmt/core.h>

namespace weft::detail {
namespace {

class BmpReader {
public:
    explicit BmpReader(std::string_view file) : file_(file) {}

    Bitmap read() {
        const bool isOldest = headerSize_ == 12;
        const std::int64_t height = isOldest ? ByteCursor(file_, 20).number(2) : signedField(8);
        isTopDown_ = height < 0;
        depth_ = isOldest ? ByteCursor(file_, 24).number(2) : field(12) >> 16U;
        const std::uint32_t coding = field(16);
        const bool hasRuns = (coding == kRle8 && depth_ == 8) || (coding == kRle4 && depth_ == 4);
        const bool hasMasks = (coding == kMasks || coding == kMasksWithOpacity) && (depth_ == 16 || depth_ == 32);
        const bool isPlain = coding == 0 && depth_ <= 32 && (std::has_single_bit(depth_) || depth_ == 24);
        if (!hasRuns && !hasMasks && !isPlain) {
            throw Error(fmt::format("Weft does not read a BMP file of {} bits with compression {}", depth_, coding),
                        "save it as PNG");
        }
        bitmap_ = bitmapOfStatedSize(isOldest ? ByteCursor(file_, 18).number(2) : signedField(4), std::abs(height));
        // A colour profile may follow the texels. It is not used, but a file that lacks it is cut short.
        if (constexpr std::uint32_t kEmbeddedProfile = 0x4D424544; field(56) == kEmbeddedProfile) {
            ByteCursor(file_, kHeaderAt + field(112)).take(field(116));
        }
        if (depth_ <= 8) {
            readPalette(isOldest ? 3 : 4);
            hasRuns ? readRuns() : readIndices();
        } else if (hasMasks) {
            readColors(masks(coding == kMasksWithOpacity || headerSize_ >= 56));
        } else {
            readColors(BitFields::usual(depth_, depth_ == 32));
            makeOpaqueIfAllClear(bitmap_);
        }
        return std::move(bitmap_);
    }

private:
    static constexpr std::size_t kHeaderAt = 14;
    static constexpr std::uint32_t kRle8 = 1;
    static constexpr std::uint32_t kRle4 = 2;
    static constexpr std::uint32_t kMasks = 3;
    static constexpr std::uint32_t kMasksWithOpacity = 6;

    /// Four bytes of the header; 0 where this version of it has ended.
    [[nodiscard]] std::uint32_t field(std::size_t at) const {
        return at + 4 <= headerSize_ ? ByteCursor(file_, kHeaderAt + at).number(4) : 0;
    }
    [[nodiscard]] std::int64_t signedField(std::size_t at) const { return static_cast<std::int32_t>(field(at)); }

    /// They follow a header of 40 bytes, and lie at the same place within a longer one.
    [[nodiscard]] BitFields masks(bool hasOpacity) const {
        ByteCursor masks(file_, kHeaderAt + 40);
        std::array<std::uint32_t, 4> bits{};
        std::generate_n(bits.begin(), hasOpacity ? 4 : 3, [&masks] { return masks.number(4); });
        return BitFields(bits);
    }

    void readPalette(std::size_t entrySize) {
        palette_.fill({0, 0, 0, 255});
        const std::size_t start = kHeaderAt + headerSize_;
        ByteCursor entries(file_, start);
        const BitFields fields = BitFields::usual(24, false);
        const std::size_t count = texelsAt_ > start ? (texelsAt_ - start) / entrySize : 0;
        std::generate_n(palette_.begin(), std::min(count, palette_.size()),
                        [&] { return fields(entries.number(entrySize)); });
    }

    [[nodiscard]] Texel* rowInFileOrder(int row) { return &bitmap_.at(0, isTopDown_ ? row : bitmap_.height - 1 - row); }

    [[nodiscard]] std::size_t width() const { return static_cast<std::size_t>(bitmap_.width); }
    [[nodiscard]] std::size_t rowBytes() const { return (width() * depth_ + 31) / 32 * 4; }

    /// The colour of one of the indices that are packed in some bytes, the highest bits first.
    [[nodiscard]] Texel indexed(std::string_view bytes, std::size_t place) const {
        const std::size_t bit = place * depth_;
        const unsigned byte = static_cast<unsigned char>(bytes[bit / 8]);
        return palette_[byte >> (8 - depth_ - bit % 8) & ((1U << depth_) - 1)];
    }

    void readIndices() {
        for (int row = 0; row < bitmap_.height; ++row) {
            const std::string_view bytes = texels_.take(rowBytes());
            Texel* into = rowInFileOrder(row);
            for (std::size_t x = 0; x < width(); ++x) {
                into[x] = indexed(bytes, x);
            }
        }
    }

    void readColors(const BitFields& fields) {
        for (int row = 0; row < bitmap_.height; ++row) {
            ByteCursor bytes(texels_.take(rowBytes()), 0);
            std::generate_n(rowInFileOrder(row), width(),
                            [&, size = depth_ / 8] { return fields(bytes.number(size)); });
        }
    }

    void readRuns() {
        constexpr std::uint32_t kEndOfRow = 0;
        constexpr std::uint32_t kEndOfImage = 1;
        constexpr std::uint32_t kJump = 2;
        // The header states the length of the runs.
        ByteCursor(texels_).take(field(20));
        // Paint programs give the first colour to texels that are jumped over.
        std::ranges::fill(bitmap_.texels, palette_[0]);
        std::size_t x = 0;
        for (int row = 0; row < bitmap_.height;) {
            // Some programs code the padding of a row too.
            const auto put = [&, into = rowInFileOrder(row)](std::size_t count, const auto& colorAt) {
                for (std::size_t place = 0; place < count && x + place < width(); ++place) {
                    into[x + place] = colorAt(place);
                }
                x += count;
            };
            if (const std::uint32_t count = texels_.number(1); count > 0) {
                put(count, [this, byte = texels_.take(1)](std::size_t at) { return indexed(byte, at % (8 / depth_)); });
            } else if (const std::uint32_t code = texels_.number(1); code == kEndOfRow) {
                x = 0;
                ++row;
            } else if (code == kEndOfImage) {
                return;
            } else if (code == kJump) {
                x += texels_.number(1);
                row += static_cast<int>(texels_.number(1));
            } else {
                const std::string_view bytes = texels_.take((std::size_t{code} * depth_ + 15) / 16 * 2);
                put(code, [&](std::size_t at) { return indexed(bytes, at); });
            }
        }
    }

    std::string_view file_;
    std::size_t texelsAt_ = ByteCursor(file_, 10).number(4);
    std::size_t headerSize_ = ByteCursor(file_, kHeaderAt).number(4);
    ByteCursor texels_{file_, texelsAt_};
    std::uint32_t depth_ = 0;
    bool isTopDown_ = false;
    std::array<Texel, 256> palette_;
    Bitmap bitmap_;
};

} // namespace

Bitmap decodeBmp(std::string_view file) {
    return BmpReader(file).read();
}

} // namespace weft::detail
