#include <weft/core/checked_pointer.hpp>
#include <weft/graphics/sheet.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace weft {
namespace {

/// Time is a sum of rounded steps, so it can fall just short of a boundary that it is meant to reach.
constexpr double kFrameSlack = 1e-5;

std::size_t stopsOf(const Clip& clip) {
    return clip.mode == Clip::Mode::PingPong && clip.frames.size() > 2 ? 2 * clip.frames.size() - 2
                                                                       : clip.frames.size();
}

std::size_t placeOfStop(const Clip& clip, std::size_t stop) {
    return stop < clip.frames.size() ? stop : 2 * clip.frames.size() - 2 - stop;
}

std::vector<SheetElement> cellsOf(const SheetGrid& grid, glm::ivec2 image, const Location& where,
                                  Diagnostics& diagnostics) {
    const glm::ivec2 room = image - 2 * grid.margin + grid.spacing;
    const bool hasCellSize = grid.cellSize.x > 0;
    const glm::ivec2 pitch = hasCellSize ? grid.cellSize + grid.spacing : room / grid.cells;
    const glm::ivec2 size = pitch - grid.spacing;
    const glm::ivec2 cells = hasCellSize ? room / pitch : grid.cells;
    if (std::min({size.x, size.y, cells.x, cells.y}) < 1 || (!hasCellSize && pitch * cells != room)) {
        diagnostics.error(where,
                          fmt::format("the grid does not fit the image, which is {} by {} texels", image.x, image.y));
        return {};
    }
    if (cells.x * cells.y > static_cast<int>(Sheet::kMaxFrames)) {
        diagnostics.error(where, fmt::format("the grid has more than {} cells", Sheet::kMaxFrames));
        return {};
    }
    std::vector<SheetElement> elements;
    for (int row = 0; row < cells.y; ++row) {
        for (int column = 0; column < cells.x; ++column) {
            elements.push_back(
                {.corner = glm::ivec2(column, row) * pitch + grid.margin, .size = size, .fullSize = size});
        }
    }
    return elements;
}

/// Each frame gets texels of its own, so that no filter can reach a neighbour's.
Frame cutElement(const Bitmap& image, const SheetElement& element) {
    Bitmap own = Bitmap::filled(element.size.x, element.size.y);
    for (int row = 0; row < own.height; ++row) {
        for (int x = 0; x < own.width; ++x) {
            const glm::ivec2 from =
                element.corner + (element.isTurned ? glm::ivec2(own.height - 1 - row, x) : glm::ivec2(x, row));
            own.at(x, row) = image.at(from.x, from.y);
        }
    }
    return {std::make_shared<const Bitmap>(std::move(own)), Vec2(element.fullSize),
            Vec2(element.trim.x, element.fullSize.y - element.trim.y - element.size.y)};
}

} // namespace

double Clip::duration() const {
    double total = 0;
    for (std::size_t stop = 0; stop < stopsOf(*this); ++stop) {
        total += seconds[placeOfStop(*this, stop)];
    }
    return total;
}

std::uint32_t Clip::frameAt(double time) const {
    if (frames.empty()) {
        detail::failEmptyHandle("Clip");
    }
    time += kFrameSlack;
    if (const double round = duration(); mode != Mode::Once && (time < 0 || time >= round)) {
        time -= std::floor(time / round) * round;
    }
    std::size_t stop = 0;
    for (; stop + 1 < stopsOf(*this) && time >= seconds[placeOfStop(*this, stop)]; ++stop) {
        time -= seconds[placeOfStop(*this, stop)];
    }
    return frames[placeOfStop(*this, stop)];
}

std::vector<Frame> Sheet::cut(const Bitmap& bitmap, Diagnostics& diagnostics) const {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::vector<SheetElement> all =
        grid ? cellsOf(*grid, {bitmap.width, bitmap.height}, image.where, diagnostics) : elements;
    double texels = 0;
    for (std::size_t index = 0; index < all.size(); ++index) {
        const SheetElement& element = all[index];
        const glm::ivec2 end =
            element.corner + (element.isTurned ? glm::ivec2(element.size.y, element.size.x) : element.size);
        texels += static_cast<double>(element.size.x) * element.size.y;
        if (end.x > bitmap.width || end.y > bitmap.height) {
            diagnostics.error(image.where,
                              fmt::format("frame {} reaches outside the image, which is {} by {} texels", index,
                                          bitmap.width, bitmap.height),
                              "export the sheet again");
            break;
        }
    }
    if (texels > 2.0 * Image::kMaxSide * Image::kMaxSide) {
        diagnostics.error(image.where, "the frames have more texels than two of the largest images");
    }
    for (const auto& [name, clip] : clips) {
        if (const std::uint32_t last = std::ranges::max(clip.frames); !all.empty() && last >= all.size()) {
            diagnostics.error({image.where.file, clip.line},
                              fmt::format("{} uses frame {}, but the frames are 0 to {}", name, last, all.size() - 1));
        }
    }
    std::vector<Frame> frames;
    for (std::size_t index = 0; index < all.size() && diagnostics.errorCount() == errorsBefore; ++index) {
        frames.push_back(cutElement(bitmap, all[index]));
    }
    return frames;
}

void Sheet::describe(StateVisitor& visitor) const {
    constexpr std::array kModes{"loop", "once", "ping-pong"};
    visitor.object("counts", [&] {
        visitor.field("elements", elements.size());
        visitor.field("clips", clips.size());
    });
    visitor.field("image", image.urn);
    if (grid) {
        visitor.object("grid", [&] {
            grid->cellSize.x > 0 ? visitor.field("cellSize", Vec2(grid->cellSize))
                                 : visitor.field("cells", Vec2(grid->cells));
            visitor.field("margin", grid->margin);
            visitor.field("spacing", grid->spacing);
        });
    }
    visitor.list("clips", [&] {
        for (const auto& entry : clips) {
            const Clip& clip = entry.second;
            visitor.object({}, [&] {
                visitor.field("name", entry.first);
                visitor.field("mode", kModes.at(static_cast<std::size_t>(clip.mode)));
                visitor.field("duration", static_cast<float>(clip.duration()));
                visitor.list("frames", [&] {
                    for (const std::uint32_t frame : clip.frames) {
                        visitor.field({}, frame);
                    }
                });
            });
        }
    });
}

std::vector<AssetReference> Sheet::references() const {
    return image.urn.empty() ? std::vector<AssetReference>() : std::vector{image};
}

} // namespace weft
