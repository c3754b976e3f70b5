// Decodes the cells of tile layers. The number of cells is known first, so nothing is ever unpacked past it.
#include "tiled_xml.hpp"

#include <weft/core/names.hpp>
#include <weft/core/registration.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

#include <bit>
#include <charconv>
#include <cstring>

namespace weft::tiled {
namespace {

static_assert(std::endian::native == std::endian::little,
              "cells are copied as the little-endian numbers that they are");

using Cells = std::vector<std::uint32_t>;

bool isBlank(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\t' || letter == '\r';
}

[[noreturn]] void failForCount(const std::string& found, std::size_t count) {
    throw Error(fmt::format("the data holds {} cells, but the width and height make {}", found, count));
}

Cells decodeCsv(std::string_view text, std::size_t count) {
    Cells cells;
    cells.reserve(std::min(count, text.size() / 2 + 1));
    const char* end = text.data() + text.size();
    for (const char* at = std::find_if_not(text.data(), end, isBlank); at != end;) {
        const auto [next, fault] = std::from_chars(at, end, cells.emplace_back());
        const char* comma = std::find_if_not(next, end, isBlank);
        if (fault != std::errc() || (comma != end && *comma != ',')) {
            throw Error(wrongValueMessage(fmt::format("cell {} of the data", cells.size()),
                                          expectedText<std::uint32_t>(), trim({at, std::find(at, end, ',')})));
        }
        if (cells.size() > count) {
            failForCount(fmt::format("more than {}", count), count);
        }
        at = comma == end ? end : std::find_if_not(comma + 1, end, isBlank);
    }
    return cells;
}

/// These unpack zlib or gzip, and zstd. They give the bytes written, and stop when the cells are full.
std::size_t inflateInto(Cells& cells, const std::string& packed) {
    z_stream stream{.next_in = reinterpret_cast<const Bytef*>(packed.data()),
                    .avail_in = static_cast<uInt>(packed.size()),
                    .next_out = reinterpret_cast<Bytef*>(cells.data()),
                    .avail_out = static_cast<uInt>(4 * cells.size())};
    constexpr int kEitherHeader = 32;
    const bool hasStarted = inflateInit2(&stream, MAX_WBITS + kEitherHeader) == Z_OK;
    const Registration finish([&stream] { inflateEnd(&stream); });
    if (!hasStarted || (inflate(&stream, Z_FINISH) != Z_STREAM_END && stream.avail_out > 0)) {
        throw Error("the compressed data is damaged or cut short");
    }
    return stream.total_out;
}

std::size_t unzstdInto(Cells& cells, const std::string& packed) {
    const std::size_t size = ZSTD_decompress(cells.data(), 4 * cells.size(), packed.data(), packed.size());
    if (ZSTD_isError(size) != 0 && ZSTD_getErrorCode(size) != ZSTD_error_dstSize_tooSmall) {
        throw Error("the compressed data is damaged or cut short");
    }
    return std::min(size, 4 * cells.size());
}

Cells decodeBytes(const std::string& bytes, std::string_view compression, std::size_t count) {
    if (compression.empty() && bytes.size() != 4 * count) {
        failForCount(fmt::format("{}", static_cast<double>(bytes.size()) / 4), count);
    }
    // The spare cell shows whether there is more.
    Cells cells(count + 1);
    std::size_t size = bytes.size();
    if (compression.empty()) {
        std::memcpy(cells.data(), bytes.data(), size);
    } else {
        size = compression == "zstd" ? unzstdInto(cells, bytes) : inflateInto(cells, bytes);
    }
    if (size > 4 * count) {
        failForCount(fmt::format("more than {}", count), count);
    }
    cells.resize(size / 4);
    return cells;
}

Cells decodeElements(const Element& holder) {
    Cells cells;
    holder.forEachChild({"tile"}, [&](Element& tile) { cells.push_back(tile.get<std::uint32_t>("gid").value_or(0)); });
    return cells;
}

std::size_t areaOf(Cell size) {
    return static_cast<std::size_t>(size.x) * static_cast<std::size_t>(size.y);
}

} // namespace

std::string decodeBase64(std::string_view text) {
    static constexpr auto kDigits = [] {
        constexpr std::string_view kAlphabet = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
        std::array<std::uint8_t, 256> digits{};
        for (std::size_t index = 0; index < kAlphabet.size(); ++index) {
            digits.at(static_cast<unsigned char>(kAlphabet[index])) = static_cast<std::uint8_t>(index + 1);
        }
        return digits;
    }();
    std::string bytes;
    bytes.reserve(text.size() / 4 * 3);
    std::uint32_t bits = 0;
    unsigned held = 0;
    for (std::size_t at = 0; at < text.size(); ++at) {
        if (const unsigned digit = kDigits.at(static_cast<unsigned char>(text[at])); digit != 0) {
            bits = bits << 6U | (digit - 1);
            held += 6;
            if (held >= 8) {
                held -= 8;
                bytes += static_cast<char>(bits >> held);
            }
        } else if (text[at] != '=' && !isBlank(text[at])) {
            throw Error(fmt::format("the data is not base64 from \"{}\" on", excerpt(trim(text.substr(at)))));
        }
    }
    return bytes;
}

void TileDataReader::add(Element& data, Cell size, std::size_t layer) {
    static const std::vector<std::string> kEncodings{"", "csv", "base64"};
    static const std::vector<std::string> kCompressions{"", "zlib", "gzip", "zstd"};
    const std::size_t errorsBefore = diagnostics_.errorCount();
    const std::string_view encoding = kEncodings[data.word("encoding", kEncodings)];
    const std::string_view compression = kCompressions[data.word("compression", kCompressions)];
    if (diagnostics_.errorCount() > errorsBefore) {
        return;
    }
    bool hasChunks = false;
    data.forEachChild({"chunk"},
                      [&](Element& chunk) {
                          const Cell min{chunk.integer("x", -kMaxCell, kMaxCell),
                                         chunk.integer("y", -kMaxCell, kMaxCell)};
                          const Cell extent{chunk.integer("width", 1, kMaxCell), chunk.integer("height", 1, kMaxCell)};
                          reserve({&chunk.source(), {min, min + extent}, layer, encoding, compression});
                          hasChunks = true;
                      },
                      {"tile"});
    if (!hasChunks && size != Cell(0)) {
        reserve({&data.source(), {Cell(0), size}, layer, encoding, compression});
    } else if (!hasChunks && !trim(data.text()).empty()) {
        diagnostics_.error(data.where(), "the cells of an infinite map must stand in chunks");
    }
}

void TileDataReader::reserve(const Piece& piece) {
    const Cell size = piece.cells.end - piece.cells.min;
    const Location where{file_, piece.holder->line};
    if (areaOf(size) > kMaxLayerCells) {
        diagnostics_.error(where, fmt::format("{} by {} cells are more than the limit of {} for a layer", size.x,
                                              size.y, kMaxLayerCells));
        isTooLarge_ = true;
        return;
    }
    // What counts is the room that they take, so the first chunk in a block counts as all of it.
    const Cell first = TileGrid::blockOf(piece.cells.min);
    const Cell blocks = TileGrid::blockOf(piece.cells.end - 1) - first + 1;
    const bool hasRoom = blocks == Cell(1) && !sharedBlocks_.emplace(piece.layer, first.x, first.y).second;
    reserved_ += hasRoom ? 0 : areaOf(blocks * TileGrid::kSide);
    if (reserved_ > kMaxMapCells && !std::exchange(isTooLarge_, true)) {
        diagnostics_.error(where,
                           fmt::format("the map's layers together have more than the limit of {} cells", kMaxMapCells));
    }
    pieces_.push_back(piece);
}

void TileDataReader::decode(std::vector<Layer>& layers) {
    if (!isTooLarge_) {
        for (const Piece& piece : pieces_) {
            readCells(piece, layers[piece.layer].tiles);
        }
    }
}

void TileDataReader::readCells(const Piece& piece, TileGrid& grid) try {
    const Element holder(*piece.holder, file_, diagnostics_);
    const CellBox& cells = piece.cells;
    const Cell size = cells.end - cells.min;
    Cells bits = piece.encoding.empty() ? decodeElements(holder) : Cells();
    if (!piece.encoding.empty()) {
        bits = piece.encoding == "csv" ? decodeCsv(holder.text(), areaOf(size))
                                       : decodeBytes(decodeBase64(holder.text()), piece.compression, areaOf(size));
    }
    if (bits.size() != areaOf(size)) {
        failForCount(std::to_string(bits.size()), areaOf(size));
    }
    for (std::uint32_t& each : bits) {
        const std::uint32_t number = Tile::ofBits(each).number;
        each = number != 0 ? each : 0;
        if (number > kMaxTileNumber) {
            throw Error(fmt::format("a cell holds tile {}, and the limit is {}", number, kMaxTileNumber));
        }
        if (number != 0 && !isNoted_[number]) {
            isNoted_[number] = true;
            numbers_[number] = holder.where().line;
        }
    }
    for (int row = 0; row < size.y; ++row) {
        grid.write(cells.min + Cell(0, row), std::span(bits).subspan(areaOf({size.x, row}), areaOf({size.x, 1})));
    }
} catch (const Error& error) {
    diagnostics_.error({file_, piece.holder->line}, error.diagnostic().message);
}

} // namespace weft::tiled
