#include <weft/core/checked_pointer.hpp>
#include <weft/core/names.hpp>
#include <weft/graphics/sheet.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

namespace weft {
namespace {

/// Time is a sum of rounded steps, so it can fall just short of a boundary that it is meant to reach.
constexpr double kFrameTimeEpsilon = 1e-5;

/// How many frames a clip shows in one cycle. A ping-pong shows all but its two ends again on the way back.
std::size_t stepsInCycle(const Clip& clip) {
    return clip.mode == Clip::Mode::PingPong && clip.frames.size() > 2 ? 2 * clip.frames.size() - 2
                                                                       : clip.frames.size();
}

std::size_t indexOfStep(const Clip& clip, std::size_t step) {
    return step < clip.frames.size() ? step : 2 * clip.frames.size() - 2 - step;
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
std::shared_ptr<const Bitmap> cutElement(const Bitmap& image, const SheetElement& element) {
    Bitmap bitmap = Bitmap::filled(std::max(element.size.x, 1), std::max(element.size.y, 1));
    for (int row = 0; row < element.size.y; ++row) {
        for (int x = 0; x < element.size.x; ++x) {
            const glm::ivec2 from =
                element.corner + (element.isTurned ? glm::ivec2(bitmap.height - 1 - row, x) : glm::ivec2(x, row));
            bitmap.at(x, row) = image.at(from.x, from.y);
        }
    }
    return std::make_shared<const Bitmap>(std::move(bitmap));
}

/// An element's image and rectangle, as a key. Duplicates that a packer has merged have the same one.
auto sourceRectOf(const SheetElement& element) {
    return std::tuple(element.image, element.corner.x, element.corner.y, element.size.x, element.size.y,
                      element.isTurned);
}

/// Reports an element that its image does not hold, and too many texels.
void checkElements(std::span<const SheetElement> elements, std::span<const Bitmap* const> bitmaps, const Sheet& sheet,
                   Diagnostics& diagnostics) {
    std::set<decltype(sourceRectOf(elements.front()))> seen;
    std::map<const Bitmap*, double> texels;
    for (std::size_t index = 0; index < elements.size(); ++index) {
        const SheetElement& element = elements[index];
        const Bitmap* bitmap = element.image < bitmaps.size() ? bitmaps[element.image] : nullptr;
        const Location& where = (element.image == 0 ? sheet.image : sheet.moreImages.at(element.image - 1)).where;
        if (bitmap == nullptr) {
            diagnostics.error(where, "this sheet is a multipack, and must be cut from all of its images");
            return;
        }
        const glm::ivec2 end =
            element.corner + (element.isTurned ? glm::ivec2(element.size.y, element.size.x) : element.size);
        if (end.x > bitmap->width || end.y > bitmap->height) {
            diagnostics.error(where,
                              fmt::format("frame {} reaches outside the image, which is {} by {} texels", index,
                                          bitmap->width, bitmap->height),
                              "export the sheet again");
            return;
        }
        texels[bitmap] +=
            seen.insert(sourceRectOf(element)).second ? static_cast<double>(element.size.x) * element.size.y : 0;
        if (texels[bitmap] > 2.0 * Image::kMaxSide * Image::kMaxSide) {
            diagnostics.error(where, "the frames have more texels than two of the largest images");
            return;
        }
    }
}

void describeBox(StateVisitor& visitor, std::string_view name, const Box& box) {
    visitor.object(name, [&] {
        visitor.field("min", box.min);
        visitor.field("max", box.max);
    });
}

void describeSlice(StateVisitor& visitor, const Slice& slice) {
    visitor.field("name", slice.name);
    describeBox(visitor, "bounds", slice.bounds);
    if (slice.middle) {
        describeBox(visitor, "middle", *slice.middle);
    }
    if (slice.pivot) {
        visitor.field("pivot", *slice.pivot);
    }
    if (!slice.data.empty()) {
        visitor.field("data", slice.data);
    }
}

/// Shows each value that `valuesOf` gives for an element once, with the frames that have it; nothing if there is none.
template <class Key, class Values, class Show>
void describeByFrames(StateVisitor& visitor, std::string_view name, std::span<const SheetElement> elements,
                      const Values& valuesOf, const Show& show) {
    std::map<Key, std::size_t> indices;
    std::vector<std::pair<Key, std::vector<std::uint32_t>>> all;
    for (std::uint32_t frame = 0; frame < elements.size(); ++frame) {
        for (const Key& key : valuesOf(elements[frame])) {
            const auto [index, isNew] = indices.try_emplace(key, all.size());
            (isNew ? all.emplace_back(key, std::vector<std::uint32_t>()) : all[index->second]).second.push_back(frame);
        }
    }
    if (all.empty()) {
        return;
    }
    detail::showObjectList(visitor, name, all, [&show](const auto& entry, StateVisitor& fields) {
        show(entry.first);
        detail::showValueList(fields, "frames", entry.second);
    });
}

void describePivotsAndSlices(StateVisitor& visitor, std::span<const SheetElement> elements) {
    using Pivot = std::pair<float, float>;
    describeByFrames<Pivot>(
        visitor, "pivots", elements,
        [](const SheetElement& each) {
            return std::vector(each.pivot != Vec2(0.5F) ? 1 : 0, Pivot(each.pivot.x, each.pivot.y));
        },
        [&visitor](const Pivot& pivot) { visitor.field("pivot", Vec2(pivot.first, pivot.second)); });
    describeByFrames<std::shared_ptr<const Slice>>(
        visitor, "slices", elements, [](const SheetElement& each) { return std::span(each.slices); },
        [&visitor](const auto& slice) { describeSlice(visitor, *slice); });
}

} // namespace

double Clip::duration() const {
    double total = 0;
    for (std::size_t step = 0; step < stepsInCycle(*this); ++step) {
        total += seconds[indexOfStep(*this, step)];
    }
    return total;
}

std::uint32_t Clip::frameAt(double time) const {
    if (frames.empty()) {
        detail::failEmptyHandle("Clip");
    }
    time += kFrameTimeEpsilon;
    if (const double cycle = duration(); mode != Mode::Once && (time < 0 || time >= cycle)) {
        time -= std::floor(time / cycle) * cycle;
    }
    std::size_t step = 0;
    for (; step + 1 < stepsInCycle(*this) && time >= seconds[indexOfStep(*this, step)]; ++step) {
        time -= seconds[indexOfStep(*this, step)];
    }
    return frames[indexOfStep(*this, step)];
}

std::vector<Frame> Sheet::cut(const Bitmap& bitmap, Diagnostics& diagnostics) const {
    return cut(std::array{&bitmap}, diagnostics);
}

std::vector<Frame> Sheet::cut(std::span<const Bitmap* const> bitmaps, Diagnostics& diagnostics) const {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::vector<SheetElement> all =
        grid ? cellsOf(*grid, {bitmaps[0]->width, bitmaps[0]->height}, image.where, diagnostics) : elements;
    checkElements(all, bitmaps, *this, diagnostics);
    for (const auto& [name, clip] : clips) {
        if (const std::uint32_t last = std::ranges::max(clip.frames); !all.empty() && last >= all.size()) {
            diagnostics.error({image.where.file, clip.line},
                              fmt::format("{} uses frame {}, but the frames are 0 to {}", name, last, all.size() - 1));
        }
    }
    std::vector<Frame> frames;
    std::map<decltype(sourceRectOf(all.front())), std::shared_ptr<const Bitmap>> cutBitmaps;
    for (std::size_t index = 0; index < all.size() && diagnostics.errorCount() == errorsBefore; ++index) {
        const SheetElement& element = all[index];
        std::shared_ptr<const Bitmap>& bitmap = cutBitmaps[sourceRectOf(element)];
        bitmap = bitmap ? bitmap : cutElement(*bitmaps[element.image], element);
        frames.push_back({bitmap, Vec2(element.fullSize),
                          Vec2(element.trim.x, element.fullSize.y - element.trim.y - bitmap->height), element.pivot,
                          element.slices});
    }
    return frames;
}

void Sheet::describe(StateVisitor& visitor) const {
    static constexpr std::array kModes{"loop", "once", "ping-pong"};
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
    detail::showObjectList(visitor, "clips", clips, [](const auto& entry, StateVisitor& fields) {
        const Clip& clip = entry.second;
        fields.field("name", entry.first);
        fields.field("mode", kModes.at(static_cast<std::size_t>(clip.mode)));
        fields.field("duration", static_cast<float>(clip.duration()));
        detail::showValueList(fields, "frames", clip.frames);
    });
    if (!relatedPacks.empty()) {
        visitor.object("animations", [&] {
            for (const SheetAnimation& animation : animations) {
                visitor.field(animation.name, join(animation.frames));
            }
        });
    }
    if (!clipsLeftOut.empty()) {
        visitor.object("clipsLeftOut", [&] {
            for (const auto& [name, cause] : clipsLeftOut) {
                visitor.field(name, cause.message);
            }
        });
    }
    describePivotsAndSlices(visitor, elements);
}

std::vector<AssetReference> Sheet::images() const {
    std::vector<AssetReference> all(image.urn.empty() ? 0 : 1, image);
    std::ranges::copy(moreImages, std::back_inserter(all));
    return all;
}

std::vector<AssetReference> Sheet::references() const {
    std::vector<AssetReference> all = images();
    std::ranges::copy(relatedPacks, std::back_inserter(all));
    return all;
}

} // namespace weft
