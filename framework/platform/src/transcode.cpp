#include <weft/platform/transcode.hpp>

#include <iconv.h>

#include <array>
#include <cstdint>
#include <memory>

namespace weft::platform {

bool transcode(std::string_view bytes, const std::string& from, const std::string& to, std::string& out) {
    iconv_t converter = iconv_open(to.c_str(), from.c_str());
    if (reinterpret_cast<std::intptr_t>(converter) == -1) {
        return false;
    }
    const std::shared_ptr<void> closer(converter, iconv_close);
    char* in = const_cast<char*>(bytes.data()); // iconv only reads it
    std::size_t inLeft = bytes.size();
    std::array<char, 65536> buffer{};
    for (std::size_t before = 0; inLeft > 0 && inLeft != before;) {
        before = inLeft;
        char* end = buffer.data();
        std::size_t room = buffer.size();
        iconv(converter, &in, &inLeft, &end, &room);
        out.append(buffer.data(), end);
    }
    // A decoder may hold back a letter that an accent could follow.
    char* end = buffer.data();
    std::size_t room = buffer.size();
    iconv(converter, nullptr, nullptr, &end, &room);
    out.append(buffer.data(), end);
    return inLeft == 0;
}

} // namespace weft::platform
