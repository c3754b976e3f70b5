// What libsndfile leaves undone with a file's container: it reads only the first stream of an Ogg file, takes a WAV
// file's length from what is there, and believes one that says it is empty.
#include "decoder.hpp"

#include <weft/core/registration.hpp>

#include <boost/endian/conversion.hpp>
#include <fmt/core.h>
#include <ogg/ogg.h>

#include <utility>

namespace weft::detail {
namespace {

/// The unsigned number in four bytes.
std::size_t numberAt(std::string_view bytes, std::size_t at, bool isBigEndian = false) {
    const auto* first = reinterpret_cast<const unsigned char*>(&bytes[at]);
    return isBigEndian ? boost::endian::load_big_u32(first) : boost::endian::load_little_u32(first);
}

/// A WAV or AIFF file. A program that writes one to a pipe cannot know its sizes, and states huge ones or none.
/// libsndfile does not give the offset of a chunk, so an empty `data` chunk is looked for here.
Streams streamsInChunks(const Decoder::Bytes& file) {
    constexpr std::size_t kMinPlaceholderSize = 0x7E00'0000;
    const std::string_view bytes = *file;
    const bool isWave = bytes.starts_with("RIFF");
    const std::size_t stated = numberAt(bytes, 4, !isWave);
    for (std::size_t at = 12; isWave && stated + 8 < bytes.size() && at + 8 < bytes.size();
         at += 8 + (numberAt(bytes, at + 4) + 1) / 2 * 2) {
        if (bytes.substr(at, 4) == "data" && numberAt(bytes, at + 4) == 0) {
            std::string patched(bytes);
            patched.replace(4, 4, 4, '\xFF').replace(at + 4, 4, 4, '\xFF');
            return {{std::make_shared<const std::string>(std::move(patched))}};
        }
    }
    return {{file}, stated > bytes.size() && stated < kMinPlaceholderSize};
}

std::string_view viewOf(const unsigned char* bytes, long size) {
    return {reinterpret_cast<const char*>(bytes), static_cast<std::size_t>(size)};
}

/// Calls `visit(page)` for each whole page that libogg finds, and gives the bytes after the last one.
template <class Visit>
std::string_view forEachOggPage(std::string_view file, const Visit& visit) {
    ogg_sync_state sync{};
    const Registration release([&sync] { ogg_sync_clear(&sync); });
    char* const buffer = ogg_sync_buffer(&sync, static_cast<long>(file.size()));
    if (buffer == nullptr) {
        throw std::bad_alloc();
    }
    ogg_sync_wrote(&sync, static_cast<long>(file.copy(buffer, file.size())));
    std::string_view tail = file;
    ogg_page page{};
    // The result is negative for bytes that are no page, such as a tag.
    while (const long result = ogg_sync_pageseek(&sync, &page)) {
        if (result > 0) {
            visit(page);
            tail =
                file.substr(static_cast<std::size_t>(viewOf(page.body, page.body_len).data() + page.body_len - buffer));
        }
    }
    return tail;
}

/// An Ogg file is a chain of links. Each may interleave its sound with other streams, such as a skeleton or a video.
Streams streamsInOgg(const Decoder::Bytes& file) {
    // Ogg FLAC's packets, end to end, are a FLAC file after these bytes.
    constexpr std::size_t kFlacMappingSize = 9;
    std::vector<std::string> links;
    bool isInLinkHeader = false;
    // These describe the last link's stream of sound.
    int serialNumber = 0;
    bool isFlac = false;
    long pageCount = 0;
    long lastPageNumber = -1;
    bool hasEnded = false;
    const std::string_view tail = forEachOggPage(*file, [&](const ogg_page& page) {
        const std::string_view body = viewOf(page.body, page.body_len);
        const bool isSound =
            body.starts_with("\1vorbis") || body.starts_with("OpusHead") || body.starts_with("\177FLAC");
        if (ogg_page_bos(&page) == 0) {
            isInLinkHeader = false;
        } else if (isSound && !std::exchange(isInLinkHeader, true)) {
            if (links.size() == Streams::kMax) {
                throw Error(fmt::format("this sound chains more than the limit of {} streams", Streams::kMax));
            }
            links.emplace_back();
            serialNumber = ogg_page_serialno(&page);
            isFlac = body.starts_with("\177FLAC");
            pageCount = 0;
        }
        if (!links.empty() && ogg_page_serialno(&page) == serialNumber) {
            links.back().append(isFlac ? "" : viewOf(page.header, page.header_len)).append(body);
            ++pageCount;
            lastPageNumber = ogg_page_pageno(&page);
            hasEnded = ogg_page_eos(&page) != 0;
        }
    });
    // A recording of a broadcast skips from the headers to a later page, and stops anywhere. A stream whose writer was
    // stopped has no last page either, but each of its pages is whole.
    const bool endsInPage = hasEnded ? tail.starts_with("OggS") : !tail.empty();
    Streams streams{.isCutShort = endsInPage && lastPageNumber < pageCount};
    for (std::string& link : links) {
        link.erase(0, link.starts_with("OggS") ? 0 : kFlacMappingSize);
        const bool isWholeFile = link.size() == file->size();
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
