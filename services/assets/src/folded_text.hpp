#pragma once

#include <weft/core/names.hpp>

#include <array>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace weft::detail {

/// `foldCase`, with no allocation for the short ASCII text that nearly every name and path is.
class FoldedText {
public:
    explicit FoldedText(std::string_view text) {
        if (text.size() <= kCapacity && foldAscii(text)) {
            view_ = {buffer_.data(), text.size()};
        } else {
            long_ = foldCase(text);
            view_ = long_;
        }
    }
    FoldedText(const FoldedText&) = delete;
    FoldedText& operator=(const FoldedText&) = delete;

    [[nodiscard]] std::string_view view() const { return view_; }

private:
    static constexpr std::size_t kCapacity = 120;

    /// Eight letters at a time. Says whether they were all ASCII.
    bool foldAscii(std::string_view text) {
        static constexpr std::uint64_t kEach = 0x0101010101010101U;
        text.copy(buffer_.data(), text.size());
        std::memset(&buffer_[text.size()], 0, sizeof(std::uint64_t));
        std::uint64_t bits = 0;
        for (std::size_t at = 0; at < text.size(); at += sizeof(std::uint64_t)) {
            std::uint64_t letters = 0;
            std::memcpy(&letters, &buffer_[at], sizeof letters);
            bits |= letters;
            // The top bit of each byte says whether it is at least A, and then whether it is past Z.
            const std::uint64_t capitals = (letters + kEach * (0x80 - 'A')) & ~(letters + kEach * (0x7F - 'Z'));
            letters |= (capitals & kEach * 0x80) >> 2U;
            std::memcpy(&buffer_[at], &letters, sizeof letters);
        }
        return (bits & kEach * 0x80) == 0;
    }

    std::array<char, kCapacity + sizeof(std::uint64_t)> buffer_;
    std::string long_;
    std::string_view view_;
};

/// All after the last slash, in place.
inline std::string_view lastNameOf(std::string_view path) {
    return path.substr(path.rfind('/') + 1);
}

} // namespace weft::detail
