#include "patch_tree.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace weft::detail {
namespace {

/// How far the lines of a patch's net stray from even steps along their chords, in one direction, and the longest
/// chord.
std::pair<double, double> flatnessOf(const BezierPatch& patch, bool alongU) {
    const std::size_t degree = alongU ? patch.degreeU : patch.degreeV;
    double bow = 0;
    double chord = 0;
    for (std::size_t line = 0; line <= (alongU ? patch.degreeV : patch.degreeU); ++line) {
        const auto point = [&](std::size_t index) {
            return alongU ? patch.control(index, line) : patch.control(line, index);
        };
        chord = std::max(chord, glm::distance(point(0), point(degree)));
        for (std::size_t index = 1; index < degree; ++index) {
            const double share = static_cast<double>(index) / static_cast<double>(degree);
            bow = std::max(bow, glm::distance(point(index), glm::mix(point(0), point(degree), share)));
        }
    }
    return {bow, chord};
}

std::array<glm::dvec3, 4> cornersOf(const BezierPatch& patch) {
    return {patch.control(0, 0), patch.control(patch.degreeU, 0), patch.control(0, patch.degreeV),
            patch.control(patch.degreeU, patch.degreeV)};
}

/// Three unit axes at right angles: along u, across it, and out of the patch.
std::array<Vec3, 3> frameOf(const std::array<glm::dvec3, 4>& corners) {
    const glm::dvec3 alongU = corners[1] - corners[0] + corners[3] - corners[2];
    const glm::dvec3 alongV = corners[2] - corners[0] + corners[3] - corners[1];
    const glm::dvec3 first = glm::length(alongU) > 1e-12 ? glm::normalize(alongU) : glm::dvec3(1, 0, 0);
    glm::dvec3 normal = glm::cross(first, alongV);
    if (glm::length(normal) <= 1e-6 * glm::length(alongV) + 1e-12) {
        normal = glm::cross(first, std::abs(first.z) < 0.9 ? glm::dvec3(0, 0, 1) : glm::dvec3(0, 1, 0));
    }
    normal = glm::normalize(normal);
    return {Vec3(first), Vec3(glm::cross(normal, first)), Vec3(normal)};
}

} // namespace

struct PatchTree::Search {
    Vec3 point;
    double tolerance;
    double enough;
    /// The piece that was tried first.
    std::uint32_t tried;
    Nurbs::Spot spot;
    Vec3 best{0};
    double distance = std::numeric_limits<double>::infinity();
    /// Only a box nearer than the root of this can hold a point that is better by the tolerance.
    float worthSquared = std::numeric_limits<float>::infinity();
};

float PatchTree::Node::distanceSquared(Vec3 point) const {
    const Vec3 local(glm::dot(point, axes[0]), glm::dot(point, axes[1]), glm::dot(point, axes[2]));
    const Vec3 outside = local - glm::min(glm::max(local, low), high);
    return glm::dot(outside, outside);
}

// The depth keeps the pieces of even the largest shape to about a hundred thousand.
PatchTree::PatchTree(std::span<const BezierPatch> patches, std::size_t countU)
    : maxDepth_(std::min(12, 17 - static_cast<int>(std::bit_width(patches.size())))) {
    addBlock(patches, countU, {0, 0}, {countU, patches.size() / countU});
}

void PatchTree::addBlock(std::span<const BezierPatch> patches, std::size_t countU, std::array<std::size_t, 2> first,
                         std::array<std::size_t, 2> end) {
    const auto patch = [&](std::size_t u, std::size_t v) -> const BezierPatch& { return patches[v * countU + u]; };
    const std::size_t axis = end[0] - first[0] >= end[1] - first[1] ? 0 : 1;
    if (end.at(axis) - first.at(axis) == 1) {
        addPatch(patch(first[0], first[1]), maxDepth_);
        return;
    }
    const std::size_t node = nodes_.size();
    nodes_.push_back({.piece = static_cast<std::uint32_t>(pieces_.size())});
    std::array lowerEnd = end;
    std::array upperFirst = first;
    lowerEnd.at(axis) = upperFirst.at(axis) = (first.at(axis) + end.at(axis)) / 2;
    addBlock(patches, countU, first, lowerEnd);
    nodes_[node].secondChild = static_cast<std::uint32_t>(nodes_.size());
    addBlock(patches, countU, upperFirst, end);
    fit(node, {cornersOf(patch(first[0], first[1]))[0], cornersOf(patch(end[0] - 1, first[1]))[1],
               cornersOf(patch(first[0], end[1] - 1))[2], cornersOf(patch(end[0] - 1, end[1] - 1))[3]});
}

void PatchTree::addPatch(const BezierPatch& patch, int depthLeft) {
    constexpr double kFlatness = 0.06;
    const std::size_t node = nodes_.size();
    nodes_.push_back({.piece = static_cast<std::uint32_t>(pieces_.size())});
    const std::array corners = cornersOf(patch);
    const auto [bowU, chordU] = flatnessOf(patch, true);
    const auto [bowV, chordV] = flatnessOf(patch, false);
    const glm::dvec3 normal = frameOf(corners)[2];
    const double twist = std::abs(glm::dot(corners[0] - corners[1] - corners[2] + corners[3], normal)) / 4;
    const bool isBentU = bowU > kFlatness * chordU + 1e-9;
    const bool isBentV = bowV > kFlatness * chordV + 1e-9;
    if (depthLeft > 0 && (isBentU || isBentV || twist > kFlatness / 2 * std::max(chordU, chordV) + 1e-9)) {
        const std::array halves = patch.split(isBentU == isBentV ? chordU >= chordV : isBentU);
        addPatch(halves[0], depthLeft - 1);
        nodes_[node].secondChild = static_cast<std::uint32_t>(nodes_.size());
        addPatch(halves[1], depthLeft - 1);
    } else {
        pieces_.push_back(patch);
    }
    fit(node, corners);
}

void PatchTree::fit(std::size_t node, const std::array<glm::dvec3, 4>& corners) {
    Node& box = nodes_[node];
    box.axes = frameOf(corners);
    box.low = Vec3(std::numeric_limits<float>::max());
    box.high = -box.low;
    for (const BezierPatch& piece : std::span(pieces_).subspan(box.piece)) {
        for (const glm::dvec4& weighted : piece.net) {
            const Vec3 point(glm::dvec3(weighted) / weighted.w);
            const Vec3 local(glm::dot(point, box.axes[0]), glm::dot(point, box.axes[1]), glm::dot(point, box.axes[2]));
            box.low = glm::min(box.low, local);
            box.high = glm::max(box.high, local);
        }
    }
}

void PatchTree::tryPiece(std::uint32_t piece, glm::dvec2 at, Search& state) const {
    const glm::dvec3 found = pieces_[piece].closest(state.point, state.tolerance, state.enough, at);
    if (const double distance = glm::distance(found, glm::dvec3(state.point)); distance < state.distance) {
        const double worth = distance > state.enough ? std::max(distance - state.tolerance / 2, 0.0) : 0;
        state.spot = {piece, Vec2(at)};
        state.best = found;
        state.distance = distance;
        state.worthSquared = static_cast<float>(worth * worth);
    }
}

void PatchTree::search(std::size_t node, Search& state) const {
    const Node& here = nodes_[node];
    if (here.secondChild == 0) {
        if (here.piece != state.tried) {
            tryPiece(here.piece, glm::dvec2(0.5), state);
        }
        return;
    }
    std::pair nearer(nodes_[node + 1].distanceSquared(state.point), node + 1);
    std::pair farther(nodes_[here.secondChild].distanceSquared(state.point), std::size_t{here.secondChild});
    if (farther.first < nearer.first) {
        std::swap(nearer, farther);
    }
    for (const auto& [square, child] : {nearer, farther}) {
        if (square < state.worthSquared) {
            search(child, state);
        }
    }
}

Vec3 PatchTree::closest(Vec3 point, float tolerance, Nurbs::Spot& spot, float enough) const {
    Search state{point, std::max<double>(tolerance, 1e-9), enough, spot.piece};
    if (spot.piece < pieces_.size()) {
        // An edge of a piece may be a pole, which Newton's method cannot leave.
        tryPiece(spot.piece, glm::clamp(glm::dvec2(spot.at), 0.02, 0.98), state);
    }
    if (state.worthSquared > 0) {
        search(0, state);
    }
    spot = state.spot;
    return state.best;
}

} // namespace weft::detail
