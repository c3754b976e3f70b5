#include "strip_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>
#include <limits>
#include <numeric>

namespace weft::detail {
namespace {

/// How many entries are tested at once.
constexpr std::uint32_t kBlock = 8;
constexpr std::size_t kSampleSize = 64;
/// A strip's height, in mean heights of a box. Taller strips hold fewer boxes twice, and give each more neighbours.
constexpr float kStripHeights = 3;
/// A fuller bucket is sorted exactly, so that a cluster within one column is no slower than a sort.
constexpr std::uint32_t kMaxUnsorted = 24;
constexpr float kMaxRow = 1 << 29;
constexpr float kNaN = std::numeric_limits<float>::quiet_NaN();
constexpr float kInfinity = std::numeric_limits<float>::infinity();

// Four lanes are in the base instruction set of x86-64 and Arm alike, so they need no dispatch.
using Floats = float __attribute__((vector_size(16)));
using Masks = std::int32_t __attribute__((vector_size(16)));
using Words = std::uint32_t __attribute__((vector_size(16)));

template <class Vector, class T>
Vector loadLanes(const T* from) {
    Vector lanes;
    std::memcpy(&lanes, from, sizeof lanes);
    return lanes;
}

unsigned bitsOf(Masks lanes) {
#ifdef __SSE2__
    return static_cast<unsigned>(__builtin_ia32_movmskps(std::bit_cast<Floats>(lanes)));
#else
    return static_cast<unsigned>((lanes[0] & 1) | (lanes[1] & 2) | (lanes[2] & 4) | (lanes[3] & 8));
#endif
}

/// For each set of four lanes, the pairs (0, lane), packed to the front, and how many they are.
struct LanePairs {
    std::array<std::uint32_t, 8> pairs{};
    std::uint32_t count = 0;
};
constexpr auto kLanePairs = [] {
    std::array<LanePairs, 16> table{};
    for (std::uint32_t bits = 0; bits < 16; ++bits) {
        for (std::uint32_t lane = 0; lane < 4; ++lane) {
            if ((bits >> lane & 1U) != 0) {
                table[bits].pairs[2 * table[bits].count++ + 1] = lane;
            }
        }
    }
    return table;
}();

bool isValid(const Box& box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y;
}

/// Written so that NaN gives `low`.
float clampOrLow(float value, float low, float high) {
    const float above = value > low ? value : low;
    return above < high ? above : high;
}

} // namespace

std::uint32_t StripIndex::rowOf(float y) const {
    // Truncating makes row 0 twice as tall, which is as good as flooring: all that counts is the order.
    return static_cast<std::uint32_t>(
        static_cast<std::int32_t>(clampOrLow((y - origin_.y) * scale_.y, -kMaxRow, kMaxRow)));
}

void StripIndex::chooseGrid(std::span<const Box> boxes) {
    std::array<std::array<float, kSampleSize>, 3> samples{};
    auto& [xs, ys, heights] = samples;
    std::size_t count = 0;
    const std::size_t tries = std::min(boxes.size(), kSampleSize);
    for (std::size_t pick = 0; pick < tries; ++pick) {
        // One from each stretch of the list, at a place in it that no period of the list follows.
        const std::size_t stretch = boxes.size() / tries;
        const Box& box = boxes[pick * boxes.size() / tries + (pick * 0x9e3779b9U >> 8U) % stretch];
        if (isValid(box) && std::isfinite(box.size().x + box.size().y)) {
            xs.at(count) = box.min.x;
            ys.at(count) = box.min.y;
            heights.at(count++) = box.size().y;
        }
    }
    for (auto& values : samples) {
        std::sort(values.data(), values.data() + count);
    }
    // The extremes are left out, since a few strays must not set the scale for all.
    const std::size_t cut = count / 24;
    const std::size_t last = std::max<std::size_t>(count, 1) - 1 - cut;
    const Vec2 spread = Vec2(xs.at(last) - xs.at(cut), ys.at(last) - ys.at(cut)) * 1.25F;
    const float meanHeight =
        std::accumulate(heights.data(), heights.data() + last + 1, 0.F) / static_cast<float>(last + 1);
    const auto most = static_cast<float>(boxes.size()) / 16;
    const float height = meanHeight > 0 ? kStripHeights * meanHeight : spread.y / most;
    strips_ = std::bit_ceil(static_cast<std::uint32_t>(clampOrLow(spread.y / height, 1, std::max(most, 1.F))));
    columns_ = static_cast<std::uint32_t>(boxes.size()) / strips_ + 1;
    origin_ = Vec2(xs.at(cut), ys.at(cut)) - spread * 0.1F;
    scale_ = {spread.x > 0 ? static_cast<float>(columns_) / spread.x : 0, height > 0 ? 1 / height : 0};
}

/// Fails if so many boxes are tall that the strips must be taller.
bool StripIndex::listEntries(std::span<const Box> boxes) {
    const std::uint32_t wrap = strips_ - 1;
    const std::uint32_t columns = columns_;
    const Floats origin{origin_.x, origin_.y, 0, origin_.y};
    const Floats scale{scale_.x, scale_.y, 0, scale_.y};
    const Floats low{0, -kMaxRow, 0, -kMaxRow};
    const Floats high{static_cast<float>(columns - 1), kMaxRow, 0, kMaxRow};
    entries_.count = 0;
    Entry* out = entries_.room(2 * boxes.size());
    for (std::uint32_t index = 0; index < boxes.size(); ++index) {
        if (!isValid(boxes[index])) [[unlikely]] {
            continue;
        }
        // The same arithmetic as `rowOf`, for the column and both rows at once.
        Floats cells = (loadLanes<Floats>(&boxes[index]) - origin) * scale;
        cells = cells > low ? cells : low;
        const auto whole = std::bit_cast<Words>(__builtin_convertvector(cells < high ? cells : high, Masks));
        const std::uint32_t column = whole[0];
        const std::uint32_t row = whole[1];
        const std::uint32_t more = std::min(whole[3] - row, wrap);
        if (more > 1) [[unlikely]] {
            entries_.count = static_cast<std::size_t>(out - entries_.items.data());
            if (entries_.count > 8 * boxes.size()) {
                return false;
            }
            out = entries_.room(more + 2 * (boxes.size() - index));
            for (std::uint32_t step = 2; step <= more; ++step) {
                out[step] = {((row + step) & wrap) * columns + column, 2 * index};
            }
        }
        // The second is written whether or not it counts, since that cannot be predicted.
        out[0] = {(row & wrap) * columns + column, 2 * index + 1};
        out[1] = {((row + 1) & wrap) * columns + column, 2 * index};
        out += more + 1;
    }
    entries_.count = static_cast<std::size_t>(out - entries_.items.data());
    return true;
}

void StripIndex::sortEntries(std::span<const Box> boxes) {
    starts_.assign(std::size_t{strips_} * columns_ + 1, 0);
    for (const Entry entry : entries_.view()) {
        ++starts_[entry.bucket];
    }
    std::uint32_t total = 0;
    std::uint32_t fullest = 0;
    for (std::uint32_t& start : starts_) {
        fullest = std::max(fullest, start);
        total += start;
        start = total;
    }
    sorted_.resize(total);
    for (const Entry entry : entries_.view()) {
        sorted_[--starts_[entry.bucket]] = entry.tag;
    }
    for (std::size_t bucket = 0; fullest > kMaxUnsorted && bucket + 1 < starts_.size(); ++bucket) {
        if (starts_[bucket + 1] - starts_[bucket] > kMaxUnsorted) {
            std::ranges::sort(sorted_.begin() + starts_[bucket], sorted_.begin() + starts_[bucket + 1], {},
                              [boxes](std::uint32_t tag) { return std::pair(boxes[tag / 2].min.x, tag); });
        }
    }
}

void StripIndex::layOut(std::span<const Box> boxes) {
    const std::size_t room = sorted_.size() + std::size_t{strips_} * kBlock;
    for (std::vector<float>* values : {&minX_, &maxX_, &minY_, &maxY_, &leftBound_, &rightBound_}) {
        values->resize(std::max(values->size(), room));
    }
    tags_.resize(minX_.size());
    stripStarts_.clear();
    std::uint32_t at = 0;
    for (std::size_t strip = 0; strip < strips_; ++strip) {
        const std::uint32_t start = at;
        stripStarts_.push_back(start);
        float bound = -kInfinity;
        for (std::uint32_t from = starts_[strip * columns_], end = starts_[(strip + 1) * columns_]; from < end;
             ++from, ++at) {
            const std::uint32_t tag = sorted_[from];
            const Box box = boxes[tag / 2];
            tags_[at] = tag;
            minX_[at] = box.min.x;
            maxX_[at] = box.max.x;
            minY_[at] = box.min.y;
            maxY_[at] = box.max.y;
            rightBound_[at] = bound = std::max(bound, box.max.x);
        }
        bound = kInfinity;
        for (std::uint32_t back = at; back-- > start;) {
            leftBound_[back] = bound = std::min(bound, minX_[back]);
        }
        std::fill_n(&minX_[at], kBlock, kNaN);
        std::fill_n(&leftBound_[at], kBlock, kNaN);
        at += kBlock;
    }
    stripStarts_.push_back(at);
}

void StripIndex::build(std::span<const Box> boxes) {
    chooseGrid(boxes);
    while (!listEntries(boxes)) {
        scale_.y /= 4;
        strips_ = std::max(strips_ / 4, 1U);
    }
    sortEntries(boxes);
    layOut(boxes);
}

void StripIndex::addPairs(Scratch<BoxPair>& pairs) const {
    const float* minX = minX_.data();
    const float* maxX = maxX_.data();
    const float* minY = minY_.data();
    const float* maxY = maxY_.data();
    const float* leftBound = leftBound_.data();
    const std::uint32_t* tags = tags_.data();
    for (std::size_t strip = 0; strip < strips_; ++strip) {
        const std::size_t first = pairs.count;
        BoxPair* out = pairs.room(kBlock);
        const BoxPair* limit = pairs.items.data() + pairs.items.size() - kBlock;
        for (std::uint32_t own = stripStarts_[strip], end = stripStarts_[strip + 1] - kBlock; own < end; ++own) {
            const Box box{{minX[own], minY[own]}, {maxX[own], maxY[own]}};
            const auto test = [&](std::uint32_t next) {
                const LanePairs& hits = kLanePairs[bitsOf(
                    (loadLanes<Floats>(minX + next) <= box.max.x) & (loadLanes<Floats>(maxX + next) >= box.min.x) &
                    (loadLanes<Floats>(minY + next) <= box.max.y) & (loadLanes<Floats>(maxY + next) >= box.min.y))];
                const Words base{own, next, own, next};
                const std::array found{loadLanes<Words>(hits.pairs.data()) + base,
                                       loadLanes<Words>(hits.pairs.data() + 4) + base};
                std::memcpy(static_cast<void*>(out), found.data(), sizeof found);
                out += hits.count;
            };
            std::uint32_t next = own + 1;
            do {
                if (out > limit) [[unlikely]] {
                    pairs.count = static_cast<std::size_t>(out - pairs.items.data());
                    out = pairs.room(kBlock);
                    limit = pairs.items.data() + pairs.items.size() - kBlock;
                }
                test(next);
                test(next + 4);
                next += kBlock;
            } while (next < end && leftBound[next] <= box.max.x);
        }
        // Two boxes can share several strips. They count in the one that holds the higher of their lower edges.
        BoxPair* kept = pairs.items.data() + first;
        for (const BoxPair pair : std::span(kept, out)) {
            const std::uint32_t a = tags[pair.a];
            const std::uint32_t b = tags[pair.b];
            const auto isAHigher = static_cast<std::uint32_t>(minY[pair.a] >= minY[pair.b]);
            *kept = {a / 2, b / 2};
            kept += ((a & isAHigher) | (b & ~isAHigher)) & 1U;
        }
        pairs.count = static_cast<std::size_t>(kept - pairs.items.data());
    }
}

void StripIndex::addMatches(const Box& box, std::vector<std::uint32_t>& found) const {
    if (!isValid(box) || stripStarts_.empty()) {
        return;
    }
    const std::uint32_t row = rowOf(box.min.y);
    const std::uint32_t more = std::min(rowOf(box.max.y) - row, strips_ - 1);
    const auto column =
        static_cast<std::uint32_t>(clampOrLow((box.max.x - origin_.x) * scale_.x, 0, static_cast<float>(columns_ - 1)));
    for (std::uint32_t step = 0; step <= more; ++step) {
        const std::size_t strip = (row + step) & (strips_ - 1);
        const std::uint32_t start = stripStarts_[strip];
        std::uint32_t end = start + starts_[strip * columns_ + column + 1] - starts_[strip * columns_];
        if (end > start + kBlock && leftBound_[end - kBlock] > box.max.x) {
            end = static_cast<std::uint32_t>(std::upper_bound(&leftBound_[start], &leftBound_[end], box.max.x) -
                                             leftBound_.data());
        }
        for (std::uint32_t at = end; at-- > start && rightBound_[at] >= box.min.x;) {
            const bool countsHere = minY_[at] >= box.min.y ? (tags_[at] & 1U) != 0 : step == 0;
            if (countsHere && box.intersects({{minX_[at], minY_[at]}, {maxX_[at], maxY_[at]}})) {
                found.push_back(tags_[at] / 2);
            }
        }
    }
}

} // namespace weft::detail
