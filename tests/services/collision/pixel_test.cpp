#include <weft/collision/pixel_mask.hpp>
#include <weft/core/random.hpp>
#include <weft/testing/bitmaps.hpp>

#include <gtest/gtest.h>

#include <cmath>

namespace weft::testing {
namespace {

struct Figure {
    Bitmap bitmap;
    Affine map;

    [[nodiscard]] bool isOpaque(double x, double y) const {
        return x >= 0 && y >= 0 && x < bitmap.width && y < bitmap.height &&
               bitmap.at(static_cast<int>(x), bitmap.height - 1 - static_cast<int>(y)).a > 0;
    }
    [[nodiscard]] double area() const { return double{map.xAxis.x} * map.yAxis.y - double{map.xAxis.y} * map.yAxis.x; }
    /// Whether a point of the world is on an opaque texel.
    [[nodiscard]] bool covers(double x, double y) const {
        x -= map.origin.x;
        y -= map.origin.y;
        return isOpaque((x * map.yAxis.y - y * map.yAxis.x) / area(), (y * map.xAxis.x - x * map.xAxis.y) / area());
    }
};

bool anyCentreLands(const Figure& from, const Figure& on) {
    for (int y = 0; y < from.bitmap.height; ++y) {
        for (int x = 0; x < from.bitmap.width; ++x) {
            const Affine& map = from.map;
            if (from.isOpaque(x, y) && on.covers(map.origin.x + (x + 0.5) * map.xAxis.x + (y + 0.5) * map.yAxis.x,
                                                 map.origin.y + (x + 0.5) * map.xAxis.y + (y + 0.5) * map.yAxis.y)) {
                return true;
            }
        }
    }
    return false;
}

/// The definition, a texel at a time.
bool touchByDefinition(const Figure& a, const Figure& b) {
    const double ratio = std::abs(a.area() / b.area());
    return (ratio < 1.0001 && anyCentreLands(a, b)) || (ratio > 0.9999 && anyCentreLands(b, a));
}

/// Sparse specks or a few blobs, at widths around multiples of 64, so that near misses are as common as hits.
Bitmap randomBitmap(Random& random) {
    constexpr std::array kWidths{1, 5, 63, 64, 65, 127, 128, 129};
    const int width = kWidths.at(random.below(kWidths.size()));
    Bitmap bitmap = Bitmap::filled(width, 1 + static_cast<int>(random.below(40)));
    const bool hasBlobs = random.below(2) == 0;
    for (int count = hasBlobs ? 3 : 60; count > 0; --count) {
        const glm::ivec2 corner{random.below(static_cast<std::uint64_t>(width)),
                                random.below(static_cast<std::uint64_t>(bitmap.height))};
        const glm::ivec2 end =
            glm::min(corner + (hasBlobs ? glm::ivec2{random.below(25), random.below(25)} : glm::ivec2(1)),
                     {width, bitmap.height});
        for (int y = corner.y; y < end.y; ++y) {
            for (int x = corner.x; x < end.x; ++x) {
                bitmap.at(x, y).a = 1;
            }
        }
    }
    return bitmap;
}

Figure randomFigure(Random& random, bool isTurned, bool isScaled, bool isOnGrid) {
    Figure figure{randomBitmap(random)};
    const Vec2 texels(figure.bitmap.width, figure.bitmap.height);
    const SpriteShape shape{isScaled ? texels * Vec2{random.between(0.4F, 2.5), random.between(0.4F, 2.5)} : texels,
                            Vec2(0.5), random.below(2) == 0, random.below(2) == 0};
    const Vec2 place{random.between(-25, 15), random.between(-12, 8)};
    const Placement placement{Vec3(isOnGrid ? glm::round(place) : place, 0),
                              Angle::degrees(isTurned ? random.between(0, 360) : 0)};
    figure.map = Affine::of(placement).apply(shape.texelsToLocal(texels));
    return figure;
}

std::optional<Vec2> contactOf(const Figure& a, const Figure& b) {
    const PixelMask maskA(a.bitmap);
    const PixelMask maskB(b.bitmap);
    const std::optional<Vec2> point = pixelContact(PlacedMask{&maskA, a.map}, {&maskB, b.map});
    EXPECT_EQ(point, pixelContact(PlacedMask{&maskB, b.map}, {&maskA, a.map}));
    return point;
}

} // namespace

TEST(Pixels, TheWorkedExampleTouchesAtOneTexel) {
    const Figure a{bitmapOf({"......", "......", "w.....", ".....w", "......"}), {{5, 5}, {10, 0}, {0, 10}}};
    const Affine placeOfB{{45, -15}, {10, 0}, {0, 10}};
    EXPECT_EQ(contactOf(a, {bitmapOf({".w.", "...", "...", "..w"}), placeOfB}), Vec2(60, 20));
    EXPECT_EQ(contactOf(a, {bitmapOf({"w.w", "www", "www", "www"}), placeOfB}), std::nullopt);
}

TEST(Pixels, TheFinerSpriteDecides) {
    const Figure coarse{bitmapOf({"w"}), {{0, 0}, {10, 0}, {0, 10}}};
    EXPECT_EQ(contactOf(coarse, {bitmapOf({"w"}), {{9, 9}}}), Vec2(9.5));
    EXPECT_EQ(contactOf(coarse, {bitmapOf({"w"}), {{9.6, 9}}}), std::nullopt);
    EXPECT_EQ(contactOf(coarse, {bitmapOf({"."}), {{5, 5}}}), std::nullopt);
    EXPECT_EQ(contactOf(coarse, {bitmapOf({"w"}), {{5, 5}, {0, 0}, {0, 0}}}), std::nullopt);
}

TEST(Pixels, TheFastPathsAgreeWithTheDefinition) {
    for (unsigned kind = 0; kind < 5; ++kind) {
        int hits = 0;
        constexpr int kRounds = 500;
        for (std::uint64_t seed = 0; seed < kRounds; ++seed) {
            Random random(seed, "pixels" + std::to_string(kind));
            const Figure a = randomFigure(random, (kind & 1U) != 0, (kind & 2U) != 0, kind == 4);
            const Figure b = randomFigure(random, (kind & 1U) != 0, (kind & 2U) != 0, kind == 4);
            const std::optional<Vec2> point = contactOf(a, b);
            ASSERT_EQ(point.has_value(), touchByDefinition(a, b)) << "kind " << kind << ", seed " << seed;
            ASSERT_TRUE(!point || (a.covers(point->x, point->y) && b.covers(point->x, point->y)))
                << "kind " << kind << ", seed " << seed;
            hits += point ? 1 : 0;
        }
        EXPECT_GT(hits, kRounds / 20);
        EXPECT_LT(hits, kRounds * 19 / 20);
    }
}

TEST(Pixels, ShapesAndSweepsAgreeWithATestOfEachTexel) {
    int hits = 0;
    for (std::uint64_t seed = 0; seed < 150; ++seed) {
        Random random(seed, "shapes");
        const Figure figure = randomFigure(random, true, true, false);
        const PixelMask mask(figure.bitmap);
        const Vec2 center{random.between(-30, 30), random.between(-30, 30)};
        const Shape shape =
            seed % 2 == 0 ? Shape::circle(center, random.between(0.1F, 9)) : Shape::box(Box::around(center, {9, 2}));
        const Vec2 move = -center * 2.F;
        bool touches = false;
        float first = 2;
        for (int y = 0; y < figure.bitmap.height; ++y) {
            for (int x = 0; x < figure.bitmap.width; ++x) {
                if (figure.isOpaque(x, y)) {
                    const Shape texel = Shape::box({Vec2(x, y), Vec2(x + 1, y + 1)}, figure.map);
                    touches = touches || overlap(shape, texel);
                    first = std::min(first, sweep(shape, move, texel).value_or(Impact{2}).fraction);
                }
            }
        }
        ASSERT_EQ(pixelContact(shape, {&mask, figure.map}).has_value(), touches) << seed;
        ASSERT_NEAR(sweep(shape, move, PlacedMask{&mask, figure.map}).value_or(Impact{2}).fraction, first, 2e-3)
            << seed;
        hits += touches ? 1 : 0;
    }
    EXPECT_GT(hits, 5);
}

} // namespace weft::testing
