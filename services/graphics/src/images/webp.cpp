// Reads WebP files, through libwebp.
#include "image_formats.hpp"

#include <webp/demux.h>

namespace weft::detail {

DecodedImage decodeWebp(std::string_view file) {
    const WebPData data{reinterpret_cast<const std::uint8_t*>(file.data()), file.size()};
    const std::unique_ptr<WebPDemuxer, void (*)(WebPDemuxer*)> chunks(WebPDemux(&data), WebPDemuxDelete);
    WebPIterator frame{};
    if (!chunks || WebPDemuxGetFrame(chunks.get(), 1, &frame) == 0) {
        throw damagedImage("its chunks are not whole");
    }
    DecodedImage image{allocateBitmap(WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_WIDTH),
                                      WebPDemuxGetI(chunks.get(), WEBP_FF_CANVAS_HEIGHT))};
    // WebPDemux has seen that the frame lies within the canvas.
    Texel& corner = image.bitmap.at(frame.x_offset, frame.y_offset);
    const auto room = static_cast<std::size_t>(&image.bitmap.texels.back() - &corner + 1) * sizeof(Texel);
    if (WebPDecodeRGBAInto(frame.fragment.bytes, frame.fragment.size, &corner.r, room, image.bitmap.width * 4) ==
        nullptr) {
        throw damagedImage("its texels cannot be decoded");
    }
    if (WebPChunkIterator exif{}; WebPDemuxGetChunk(chunks.get(), "EXIF", 1, &exif) != 0) {
        image.exif.assign(reinterpret_cast<const char*>(exif.chunk.bytes), exif.chunk.size);
    }
    return image;
}

} // namespace weft::detail
