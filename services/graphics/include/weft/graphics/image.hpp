#pragma once

#include <weft/assets/asset_type.hpp>
#include <weft/core/checked_pointer.hpp>

#include <cstdint>
#include <memory>
#include <vector>

namespace weft {

/// One texel: red, green, blue and opacity.
struct Texel {
    std::uint8_t r = 0, g = 0, b = 0, a = 0;
    friend bool operator==(Texel, Texel) = default;
};

/// Texels in rows, the top row first, as files have them.
struct Bitmap {
    int width = 0;
    int height = 0;
    std::vector<Texel> texels;

    /// A bitmap of one colour.
    [[nodiscard]] static Bitmap filled(int width, int height, Texel texel = {}) {
        return {width, height, std::vector(static_cast<std::size_t>(width) * static_cast<std::size_t>(height), texel)};
    }
    /// The texel in a column and a row from the top.
    [[nodiscard]] const Texel& at(int x, int row) const { return texels[indexOf(x, row)]; }
    /// The same, to change.
    [[nodiscard]] Texel& at(int x, int row) { return texels[indexOf(x, row)]; }
    /// The bytes of a PNG file.
    [[nodiscard]] std::string png() const;

private:
    [[nodiscard]] std::size_t indexOf(int x, int row) const {
        return static_cast<std::size_t>(row) * static_cast<std::size_t>(width) + static_cast<std::size_t>(x);
    }
};

/// A PNG, JPEG, WebP, BMP, TGA or GIF file.
struct Image {
    static constexpr std::string_view kAssetKind = "image";
    /// The longest side, in texels.
    static constexpr int kMaxSide = 8192;

    detail::CheckedShared<const Bitmap, "Image"> bitmap;

    /// Decodes a file, whatever its extension says, and turns it as its EXIF orientation says.
    [[nodiscard]] static std::optional<Image> load(const Source& source, Diagnostics& diagnostics);
    /// Shows its size.
    void describe(StateVisitor& visitor) const;
};

} // namespace weft
