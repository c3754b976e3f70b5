#include "unsupported_formats.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace weft::detail {
namespace {

constexpr std::string_view kImageTags = "image png jpeg webp";
constexpr std::string_view kSheetTags = "image png json sprite-sheet";
constexpr std::string_view kSoundTags = "audio ogg wav flac mp3 opus";
constexpr std::string_view kFontTags = "font ttf otf";
constexpr std::string_view kMapTags = "x-world tiled-map emergent-world";

constexpr std::string_view kAsPng = "export it as PNG";
constexpr std::string_view kAsSheet = "export it as a PNG image, or as a sprite sheet with JSON data";
constexpr std::string_view kAsOgg = "convert it to Ogg, WAV, FLAC or MP3";
constexpr std::string_view kRenderAsOgg = "render it to Ogg, WAV, FLAC or MP3";
constexpr std::string_view kAsTtf = "use the font's TTF or OTF file";

constexpr auto kUnsupportedFormats = std::to_array<UnsupportedFormat>({
    {"psd psb", "a Photoshop document", kAsPng, kImageTags, "8BPS"},
    {"xcf", "a GIMP document", kAsPng, kImageTags, "gimp xcf"},
    {"kra krz", "a Krita document", kAsPng, kImageTags},
    {"ora", "an OpenRaster document", kAsPng, kImageTags},
    {"pdn", "a Paint.NET document", kAsPng, kImageTags, "PDN3"},
    {"clip", "a Clip Studio document", kAsPng, kImageTags},
    {"procreate", "a Procreate document", kAsPng, kImageTags},
    {"afphoto afdesign", "an Affinity document", kAsPng, kImageTags},
    {"svg svgz", "an SVG drawing", "export it as PNG, at the size that it is shown", kImageTags, "<svg"},
    {"ai eps", "an Illustrator or PostScript drawing", kAsPng, kImageTags},
    {"pdf", "a PDF document", kAsPng, kImageTags, "%PDF"},
    {"tif tiff", "a TIFF image", kAsPng, kImageTags, "II*"},
    {"", "a TIFF image", kAsPng, kImageTags, {"MM\0*", 4}},
    {"avif", "an AVIF image", kAsPng, kImageTags, "ftypavi", 4},
    {"heic heif", "a HEIF image", kAsPng, kImageTags, "ftyphei", 4},
    {"jxl", "a JPEG XL image", kAsPng, kImageTags, "JXL ", 4},
    {"jp2 j2k", "a JPEG 2000 image", kAsPng, kImageTags, "jP  ", 4},
    {"qoi", "a QOI image", kAsPng, kImageTags, "qoif"},
    {"ico cur icns", "an icon", kAsPng, kImageTags},
    {"pcx", "a PCX image", kAsPng, kImageTags},
    {"pbm pgm ppm pnm pam", "a Netpbm image", kAsPng, kImageTags},
    {"exr hdr", "an image of high dynamic range", kAsPng, kImageTags},
    {"dds", "a DirectDraw texture", kAsPng, kImageTags, "DDS "},
    {"ktx ktx2 pvr pkm astc basis", "a compressed texture", kAsPng, kImageTags, "\xABKTX"},
    {"aseprite ase", "an Aseprite document",
     "use Aseprite's File > Export > Export Sprite Sheet, with Output File and JSON Data", kSheetTags},
    {"pxo", "a Pixelorama project", kAsSheet, kSheetTags},
    {"piskel", "a Piskel project", kAsSheet, kSheetTags},
    {"pyxel", "a Pyxel Edit document", kAsSheet, kSheetTags},
    {"tps", "a TexturePacker project", "publish it with the data format JSON", kSheetTags},
    {"atlas", "a libGDX or Spine atlas", "pack it again with the data format JSON", kSheetTags},
    {"ldtk ldtkl", "an LDtk project", "turn on Export Tiled TMX files in its settings, and use those", kMapTags},
    {"ogmo", "an Ogmo Editor project", "make the map in Tiled", kMapTags},
    {"m4a m4b aac", "an AAC or MPEG-4 sound", kAsOgg, kSoundTags, "ftypM4A", 4},
    {"mp4 mov", "an MPEG-4 file", "convert its sound to Ogg, or its frames to PNG", kSoundTags, "ftyp", 4},
    {"webm weba mka mkv", "a WebM or Matroska file", kAsOgg, kSoundTags, "\x1A\x45\xDF\xA3"},
    {"wma", "a Windows Media sound", kAsOgg, kSoundTags, "\x30\x26\xB2\x75"},
    {"spx ape wv", "a Speex, Monkey's Audio or WavPack sound", kAsOgg, kSoundTags},
    {"mid midi", "a MIDI score", kRenderAsOgg, kSoundTags, "MThd"},
    {"mod xm it s3m", "a tracker's module", kRenderAsOgg, kSoundTags},
    {"aup aup3", "an Audacity project", kRenderAsOgg, kSoundTags},
    {"mmp mmpz flp als rpp", "a music program's project", kRenderAsOgg, kSoundTags},
    {"woff woff2 eot", "a web font", kAsTtf, kFontTags, "wOF"},
    {"fnt fon bdf pcf", "a bitmap font", kAsTtf, kFontTags},
    {"pfa pfb", "a Type 1 font", kAsTtf, kFontTags},
    {"sfd glyphs", "a font's source", "generate a TTF or OTF file from it", kFontTags},
});

/// Whether a word is in a list.
bool isListed(std::string_view word, std::string_view list) {
    return std::ranges::count(split(list, " "), foldCase(word)) > 0;
}

template <class Fits>
const UnsupportedFormat* findUnsupportedFormat(const Fits& fits) {
    const auto found = std::ranges::find_if(kUnsupportedFormats, fits);
    return found != kUnsupportedFormats.end() ? &*found : nullptr;
}

} // namespace

Diagnostic UnsupportedFormat::fault(Location where, std::string_view subject) const {
    return {Severity::Error, std::move(where), fmt::format("{} is {}, which Weft does not read", subject, name),
            std::string(hint)};
}

bool UnsupportedFormat::hasTagWhenExported(std::string_view tag) const {
    return isListed(tag, tags);
}

const UnsupportedFormat* unsupportedFormatOfPath(const std::string& path) {
    // Every load asks, so a plain search rules out most kinds first.
    return findUnsupportedFormat([extension = foldCase(extensionOf(path))](const UnsupportedFormat& kind) {
        return !extension.empty() && kind.extensions.find(extension) != std::string_view::npos &&
               isListed(extension, kind.extensions);
    });
}

const UnsupportedFormat* unsupportedFormatOfBytes(std::string_view bytes) {
    return findUnsupportedFormat([bytes](const UnsupportedFormat& kind) {
        return !kind.signature.empty() && bytes.size() > kind.signatureAt &&
               bytes.substr(kind.signatureAt).starts_with(kind.signature);
    });
}

} // namespace weft::detail
