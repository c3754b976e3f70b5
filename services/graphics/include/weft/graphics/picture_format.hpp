#pragma once

#include <weft/graphics/picture.hpp>

namespace weft {

/// Lets an `Image` property name assets that are neither images nor sheets, by a URN that holds their tag.
struct PictureFormat {
    static constexpr std::string_view kTable = "picture format";

    /// The tag, in lower case.
    std::string name;
    /// Sets the frames and clips for the picture's `urn` and `where`. After a fault it leaves no frames.
    std::function<void(Picture&, AssetLibrary&, Diagnostics&)> load;
};

/// The magenta chequer that stands for an image that did not load.
[[nodiscard]] Frame placeholderFrame();

} // namespace weft
