// Reads GIF files, through giflib. DGifSlurp would unpack every frame, whatever its size, so this walks the records.
#include "image_formats.hpp"

#include <weft/core/registration.hpp>

#include <gif_lib.h>

#include <algorithm>
#include <array>
#include <span>

namespace weft::detail {
namespace {

class GifReader {
public:
    explicit GifReader(std::string_view file) : rest_(file) {}

    Bitmap read() {
        int fault = 0;
        gif_ = DGifOpen(this, readBytes, &fault);
        if (gif_ == nullptr) {
            throw damagedImage("its header is not whole");
        }
        const Registration close([this] { DGifCloseFile(gif_, nullptr); });
        for (GifRecordType record = nextRecord(); record != TERMINATE_RECORD_TYPE; record = nextRecord()) {
            if (record == EXTENSION_RECORD_TYPE) {
                readExtension();
            } else {
                require(DGifGetImageHeader(gif_));
                bitmap_.texels.empty() ? readFrame() : skipFrame();
            }
        }
        if (bitmap_.texels.empty()) {
            throw damagedImage("it has no frame");
        }
        return std::move(bitmap_);
    }

private:
    /// A pass over a frame's rows: the first, and the step to the next.
    using Pass = std::pair<int, int>;

    static int readBytes(GifFileType* gif, GifByteType* into, int wanted) {
        std::string_view& rest = static_cast<GifReader*>(gif->UserData)->rest_;
        const std::size_t count = rest.copy(reinterpret_cast<char*>(into), static_cast<std::size_t>(wanted));
        rest.remove_prefix(count);
        return static_cast<int>(count);
    }

    void require(int result) const {
        if (result != GIF_OK) {
            const char* cause = rest_.empty() ? "it ends early" : GifErrorString(gif_->Error);
            throw damagedImage(cause != nullptr ? cause : "a record cannot be read");
        }
    }

    GifRecordType nextRecord() {
        GifRecordType record{};
        require(DGifGetRecordType(gif_, &record));
        return record;
    }

    void readExtension() {
        int code = 0;
        GifByteType* block = nullptr;
        require(DGifGetExtension(gif_, &code, &block));
        if (code == GRAPHICS_EXT_FUNC_CODE && block != nullptr) {
            DGifExtensionToGCB(block[0], block + 1, &control_);
        }
        while (block != nullptr) {
            require(DGifGetExtensionNext(gif_, &block));
        }
    }

    void readFrame() {
        static constexpr std::array<Pass, 5> kPasses{{{0, 1}, {0, 8}, {4, 8}, {2, 4}, {1, 2}}};
        const GifImageDesc& frame = gif_->Image;
        const ColorMapObject* colors = frame.ColorMap != nullptr ? frame.ColorMap : gif_->SColorMap;
        if (colors == nullptr || frame.Width < 1 || frame.Height < 1) {
            throw damagedImage("its first frame has no colours or no size");
        }
        // Browsers make room for a first frame that the stated size does not hold.
        bitmap_ = allocateBitmap(std::max(gif_->SWidth, frame.Left + frame.Width),
                                 std::max(gif_->SHeight, frame.Top + frame.Height));
        std::array<Texel, 256> palette{};
        for (int index = 0; index < std::ssize(palette); ++index) {
            const GifColorType color = index < colors->ColorCount ? colors->Colors[index] : GifColorType{};
            palette.at(static_cast<std::size_t>(index)) =
                index == control_.TransparentColor ? Texel{} : Texel{color.Red, color.Green, color.Blue, 255};
        }
        std::vector<GifPixelType> line(static_cast<std::size_t>(frame.Width));
        const std::span<const Pass> passes = kPasses;
        for (const auto& [first, step] : frame.Interlace ? passes.subspan(1) : passes.first(1)) {
            for (int row = first; row < frame.Height; row += step) {
                require(DGifGetLine(gif_, line.data(), frame.Width));
                std::ranges::transform(line, &bitmap_.at(frame.Left, frame.Top + row),
                                       [&palette](GifPixelType index) { return palette[index]; });
            }
        }
    }

    void skipFrame() {
        int codeSize = 0;
        GifByteType* block = nullptr;
        require(DGifGetCode(gif_, &codeSize, &block));
        while (block != nullptr) {
            require(DGifGetCodeNext(gif_, &block));
        }
    }

    std::string_view rest_;
    GifFileType* gif_ = nullptr;
    GraphicsControlBlock control_{.TransparentColor = NO_TRANSPARENT_COLOR};
    Bitmap bitmap_;
};

} // namespace

Bitmap decodeGif(std::string_view file) {
    return GifReader(file).read();
}

} // namespace weft::detail
