#pragma once

#include "bezier_patch.hpp"

#include <cstdint>
#include <span>

namespace weft::detail {

/// Finds closest points on a set of patches. They are cut until each piece is nearly flat, and kept in a tree of boxes
/// that lie along them. A piece is inside the hull of its control points, so a box that is too far rules it out.
class PatchTree {
public:
    /// The patches come in rows of `countU`.
    PatchTree(std::span<const BezierPatch> patches, std::size_t countU);

    [[nodiscard]] Vec3 closest(Vec3 point, float tolerance, Nurbs::Spot& spot, float enough) const;

private:
    struct Node {
        std::array<Vec3, 3> axes{};
        Vec3 low{0};
        Vec3 high{0};
        /// The first child follows its parent. 0 is a leaf.
        std::uint32_t secondChild = 0;
        std::uint32_t piece = 0;

        [[nodiscard]] float distanceSquared(Vec3 point) const;
    };
    struct Search;

    void addBlock(std::span<const BezierPatch> patches, std::size_t countU, std::array<std::size_t, 2> first,
                  std::array<std::size_t, 2> end);
    void addPatch(const BezierPatch& patch, int depthLeft);
    /// Fits a node's box around the pieces that were added since it was.
    void fit(std::size_t node, const std::array<glm::dvec3, 4>& corners);
    void tryPiece(std::uint32_t piece, glm::dvec2 at, Search& state) const;
    void search(std::size_t node, Search& state) const;

    std::vector<Node> nodes_;
    std::vector<BezierPatch> pieces_;
    int maxDepth_;
};

} // namespace weft::detail
