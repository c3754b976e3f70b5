// Two masks of 128 by 128 texels that come close and never touch. In "corner", two discs of radius 60 are offset by
// (88, 88); in "nested", a disc of radius 40 lies inside a ring that starts at 46. Turned, one is at 30 degrees.
#include "comparison.hpp"

#include <weft/collision/pixel_mask.hpp>

#include <benchmark/benchmark.h>
#include <fmt/core.h>

#include <cstdio>
#include <sstream>

namespace weft::bench {
namespace {

constexpr int kSide = 128;

struct Ring {
    int inner;
    int outer;

    [[nodiscard]] Bitmap bitmap() const {
        Bitmap made = Bitmap::filled(kSide, kSide);
        for (int y = 0; y < kSide; ++y) {
            for (int x = 0; x < kSide; ++x) {
                const float radius = glm::length(Vec2(x, y) + 0.5F - kSide / 2.F);
                made.at(x, y).a = radius >= static_cast<float>(inner) && radius <= static_cast<float>(outer) ? 255 : 0;
            }
        }
        return made;
    }
};

struct Pose {
    std::string name;
    Ring a;
    Ring b;
    glm::ivec2 offset;
};

Affine placeAt(Vec2 center, double degrees) {
    return Affine::of({Vec3(center, 0), Angle::degrees(degrees)}).apply(SpriteShape().texelsToLocal(Vec2(kSide)));
}

/// Whether the centre of an opaque texel of one falls on an opaque texel of the other.
[[gnu::noinline]] bool anyLands(const Bitmap& from, const Bitmap& on, const Affine& map) {
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) {
            if (from.at(x, kSide - 1 - y).a == 0) {
                continue;
            }
            const Vec2 there = map.apply(Vec2(x, y) + 0.5F);
            if (there.x >= 0 && there.y >= 0 && there.x < kSide && there.y < kSide &&
                on.at(static_cast<int>(there.x), kSide - 1 - static_cast<int>(there.y)).a > 0) {
                return true;
            }
        }
    }
    return false;
}

template <class Touch>
void measure(benchmark::State& state, const Touch& touch) {
    bool hasTouched = false;
    for ([[maybe_unused]] auto each : state) {
        hasTouched = touch() || hasTouched;
        benchmark::ClobberMemory();
    }
    if (hasTouched) {
        state.SkipWithError("the masks touch");
    }
}

void weftMasks(benchmark::State& state, const Pose& pose, double degrees) {
    const PixelMask a(pose.a.bitmap());
    const PixelMask b(pose.b.bitmap());
    const PlacedMask first{&a, placeAt({0, 0}, 0)};
    const PlacedMask second{&b, placeAt(pose.offset, degrees)};
    static_cast<void>(pixelContact(first, second));
    measure(state, [&] { return pixelContact(first, second).has_value(); });
}

/// The texels are of one size, so the definition asks for both directions.
void plainLoop(benchmark::State& state, const Pose& pose) {
    const Bitmap a = pose.a.bitmap();
    const Bitmap b = pose.b.bitmap();
    const Affine first = placeAt({0, 0}, 0);
    const Affine second = placeAt(pose.offset, 30);
    measure(state, [&] {
        return anyLands(a, b, second.inverse().apply(first)) || anyLands(b, a, first.inverse().apply(second));
    });
}

void pygame(benchmark::State& state, const Pose& pose) {
    setenv("WEFT_BENCH_SCRIPT", WEFT_PYGAME_SCRIPT, 1); // NOLINT(concurrency-mt-unsafe)
    const std::string command = fmt::format("/usr/bin/python3 \"$WEFT_BENCH_SCRIPT\" {} {} {} {} {} {}", pose.a.inner,
                                            pose.a.outer, pose.b.inner, pose.b.outer, pose.offset.x, pose.offset.y);
    for ([[maybe_unused]] auto each : state) {
        // NOLINTNEXTLINE(cert-env33-c): the command is fixed text and numbers.
        const std::unique_ptr<std::FILE, int (*)(std::FILE*)> output(popen(command.c_str(), "r"), pclose);
        std::array<char, 100> line{};
        double seconds = 0;
        bool hasTouched = true;
        if (output && std::fgets(line.data(), line.size(), output.get()) != nullptr) {
            std::istringstream(line.data()) >> seconds >> hasTouched;
        }
        state.SetIterationTime(seconds);
        if (hasTouched) {
            state.SkipWithError("pygame did not run, or its masks touch");
            break;
        }
    }
}

} // namespace
} // namespace weft::bench

int main(int argc, char** argv) {
    using namespace weft::bench;
    std::vector<Ratio> ratios;
    for (const Pose& pose : {Pose{"corner", {0, 60}, {0, 60}, {88, 88}}, Pose{"nested", {0, 40}, {46, 63}, {2, 1}}}) {
        benchmark::RegisterBenchmark(("weft-turned/" + pose.name).c_str(), weftMasks, pose, 30)->MinTime(0.1);
        benchmark::RegisterBenchmark(("weft-upright/" + pose.name).c_str(), weftMasks, pose, 0)->MinTime(0.1);
        benchmark::RegisterBenchmark(("plain-loop/" + pose.name).c_str(), plainLoop, pose)->MinTime(0.1);
        benchmark::RegisterBenchmark(("pygame/" + pose.name).c_str(), pygame, pose)->UseManualTime()->Iterations(1);
        ratios.push_back({"plain-loop/" + pose.name, "weft-turned/" + pose.name, "at least 25"});
        ratios.push_back({"pygame/" + pose.name, "weft-upright/" + pose.name, "at least 1"});
    }
    return compare(argc, argv, ratios);
}
