#include "containers.hpp"

#include <weft/core/diagnostics.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

/// The number in four bytes.
std::size_t numberAt(std::string_view bytes, std::size_t at, bool isHighFirst = false) {
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < 4; ++byte) {
        number = number << 8U | static_cast<unsigned char>(bytes[at + (isHighFirst ? byte : 3 - byte)]);
    }
    return number;
}

/// A WAV or AIFF file. A program that writes one to a pipe cannot know its sizes, and states huge ones or none.
Streams streamsInChunks(const Decoder::Bytes& file) {
    constexpr std::size_t kLeastHugeSize = 0x7E00'0000;
    const std::string_view bytes = *file;
    const bool isWave = bytes.starts_with("RIFF");
    const std::size_t stated = numberAt(bytes, 4, !isWave);
    for (std::size_t at = 12; isWave && stated + 8 < bytes.size() && at + 8 < bytes.size();
         at += 8 + (numberAt(bytes, at + 4) + 1) / 2 * 2) {
        if (bytes.substr(at, 4) == "data" && numberAt(bytes, at + 4) == 0) {
            std::string endless(bytes);
            endless.replace(4, 4, 4, '\xFF').replace(at + 4, 4, 4, '\xFF');
            return {{std::make_shared<const std::string>(std::move(endless))}};
        }
    }
    return {{file}, stated > bytes.size() && stated < kLeastHugeSize};
}

/// One page of an Ogg file, as RFC 3533 lays it out.
struct OggPage {
    std::string_view whole;
    std::string_view body;

    /// Removes the next page from `rest`, with any tag before it. Gives nothing if no whole page is left.
    static std::optional<OggPage> take(std::string_view& rest) {
        constexpr std::size_t kFixedSize = 27;
        const std::string_view bytes = rest.substr(std::min(rest.find("OggS"), rest.size()));
        if (bytes.size() < kFixedSize) {
            return std::nullopt;
        }
        const std::size_t segments = static_cast<unsigned char>(bytes[kFixedSize - 1]);
        std::size_t size = kFixedSize + segments;
        for (const char length : bytes.substr(kFixedSize, segments)) {
            size += static_cast<unsigned char>(length);
        }
        if (size > bytes.size()) {
            return std::nullopt;
        }
        rest = bytes.substr(size);
        return OggPage{bytes.substr(0, size), bytes.substr(0, size).substr(kFixedSize + segments)};
    }

    [[nodiscard]] std::string_view serialNumber() const { return whole.substr(14, 4); }
    [[nodiscard]] std::size_t number() const { return numberAt(whole, 18); }
    [[nodiscard]] bool endsStream() const { return (static_cast<unsigned char>(whole[5]) & 4U) != 0; }
    [[nodiscard]] bool startsStream() const { return (static_cast<unsigned char>(whole[5]) & 2U) != 0; }
    [[nodiscard]] bool startsFlac() const { return body.starts_with("\177FLAC"); }
    [[nodiscard]] bool startsSound() const {
        return startsStream() && (body.starts_with("\1vorbis") || body.starts_with("OpusHead") || startsFlac());
    }
};

/// An Ogg file is a chain of links. Each may interleave its sound with other streams, such as a skeleton or a video.
Streams streamsInOgg(const Decoder::Bytes& file) {
    // Ogg FLAC's packets, end to end, are a FLAC file after these bytes.
    constexpr std::size_t kFlacMappingSize = 9;
    const std::string_view bytes = *file;
    std::vector<std::string> links;
    OggPage first;
    bool isAmongFirstPages = false;
    // The last link's pages that have come, and those that it has by their numbers.
    std::size_t pages = 0;
    std::size_t numberedPages = 0;
    bool hasEnded = false;
    std::string_view rest = bytes;
    while (const std::optional<OggPage> page = OggPage::take(rest)) {
        if (page->startsSound() && !isAmongFirstPages) {
            if (links.size() == Streams::kMax) {
                throw Error(fmt::format("this sound chains more than the limit of {} streams", Streams::kMax));
            }
            first = *page;
            isAmongFirstPages = true;
            pages = 0;
            links.emplace_back();
        }
        isAmongFirstPages = isAmongFirstPages && page->startsStream();
        if (!links.empty() && page->serialNumber() == first.serialNumber()) {
            links.back() += first.startsFlac() ? page->body : page->whole;
            ++pages;
            numberedPages = page->number() + 1;
            hasEnded = page->endsStream();
        }
    }
    // A recording of a broadcast skips from the headers to a later page, and stops anywhere. A stream whose writer was
    // stopped has no last page either, but each of its pages is whole.
    const bool endsInPage = hasEnded ? rest.starts_with("OggS") : !rest.empty();
    Streams streams{.isCutShort = endsInPage && numberedPages <= pages};
    for (std::string& link : links) {
        link.erase(0, link.starts_with("OggS") ? 0 : kFlacMappingSize);
        const bool isWholeFile = link.size() == bytes.size();
        const Decoder::Bytes own = std::make_shared<const std::string>(std::exchange(link, {}));
        streams.files.push_back(isWholeFile ? file : own);
    }
    if (links.empty()) {
        streams.files = {file};
    }
    return streams;
}

} // namespace

Streams streamsIn(const Decoder::Bytes& file) {
    if (file->size() >= 12 && (file->starts_with("RIFF") || file->starts_with("FORM"))) {
        return streamsInChunks(file);
    }
    return file->starts_with("OggS") ? streamsInOgg(file) : Streams{{file}};
}

} // namespace weft::detail
