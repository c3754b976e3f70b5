#pragma once

#include <weft/graphics/sheet.hpp>

#include <fmt/core.h>

namespace weft::detail {

/// Adds a clip's frames to those of its sheet, and throws past the limit. A range of a few letters is many frames.
inline void countClipFrames(std::size_t& total, const Clip& clip, const std::string& file) {
    constexpr std::size_t kMaxClipFrames = 1'000'000;
    total += clip.frames.size();
    if (total > kMaxClipFrames) {
        throw Error(Location{file, clip.line},
                    fmt::format("the clips together have more than the limit of {} frames", kMaxClipFrames));
    }
}

} // namespace weft::detail
