#pragma once

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <string_view>

namespace weft::detail {

/// Bytes in memory, with the calls that a C library wants of a file. `stream` points to one of these.
struct ByteStream {
    std::string_view bytes;
    std::int64_t at = 0;

    static std::int64_t length(void* stream) { return std::ssize(static_cast<ByteStream*>(stream)->bytes); }
    static std::int64_t tell(void* stream) { return static_cast<ByteStream*>(stream)->at; }
    static std::int64_t seek(std::int64_t offset, int from, void* stream) {
        const std::int64_t size = length(stream);
        const std::int64_t start = from == SEEK_SET ? 0 : (from == SEEK_CUR ? tell(stream) : size);
        return static_cast<ByteStream*>(stream)->at = start + std::clamp(offset, -start, size - start);
    }
    static std::int64_t read(void* into, std::int64_t wanted, void* stream) {
        ByteStream& self = *static_cast<ByteStream*>(stream);
        const std::int64_t count = std::clamp<std::int64_t>(wanted, 0, length(stream) - self.at);
        std::copy_n(self.bytes.begin() + self.at, count, static_cast<char*>(into));
        self.at += count;
        return count;
    }
};

} // namespace weft::detail
