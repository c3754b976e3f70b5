// Runs stb_image, which decodes BMP and TGA files and needs no other library.
#include "image_formats.hpp"

#include <stb_image.h>

#include <algorithm>
#include <new>

namespace weft::detail {
namespace {

/// A file for stb_image to read. It takes zeros for whatever a file lacks, so the callbacks note a read past the end.
struct StbInput {
    std::string_view rest;
    /// stb_image's read-ahead buffer, which it fills first. Only there is a short read no fault.
    const char* readAhead = nullptr;
    bool isCutShort = false;

    static int read(void* input, char* into, int wanted) {
        StbInput& self = *static_cast<StbInput*>(input);
        self.readAhead = self.readAhead != nullptr ? self.readAhead : into;
        const int count = static_cast<int>(self.rest.copy(into, static_cast<std::size_t>(wanted)));
        skip(input, into == self.readAhead ? std::max(count, 1) : wanted);
        return count;
    }

    static void skip(void* input, int count) {
        StbInput& self = *static_cast<StbInput*>(input);
        self.isCutShort = self.isCutShort || count > std::ssize(self.rest);
        self.rest.remove_prefix(std::min(static_cast<std::size_t>(count), self.rest.size()));
    }

    static int isAtEnd(void* input) { return static_cast<StbInput*>(input)->rest.empty() ? 1 : 0; }
};

} // namespace

void decodeWithStb(std::string_view file, Bitmap& bitmap) {
    const stbi_io_callbacks callbacks{StbInput::read, StbInput::skip, StbInput::isAtEnd};
    StbInput input{file};
    const std::unique_ptr<stbi_uc, void (*)(void*)> texels(
        stbi_load_from_callbacks(&callbacks, &input, &bitmap.width, &bitmap.height, nullptr, STBI_rgb_alpha),
        stbi_image_free);
    if (!texels || input.isCutShort) {
        const std::string_view cause = input.isCutShort ? "it ends early" : stbi_failure_reason();
        cause == "outofmem" ? throw std::bad_alloc() : throw damagedImage(cause);
    }
    std::copy_n(reinterpret_cast<const Texel*>(texels.get()), bitmap.texels.size(), bitmap.texels.begin());
}

} // namespace weft::detail
