#pragma once

#include <weft/collision/terrain.hpp>

#include <map>
#include <utility>

namespace weft::detail {

/// State: what only paths see, which is the patches of ground, the costs of groups and the bounds. Names of groups are
/// in lower case.
class Ground {
public:
    struct Patch {
        std::vector<Shape> shapes;
        GroundOptions options;
    };

    void addPatch(std::uint64_t id, Patch patch) {
        patches_[id] = std::move(patch);
        ++revision_;
    }
    void addBounds(std::uint64_t id, const Box& bounds) { bounds_[id] = bounds; }
    /// Removes a patch or a bound.
    void remove(std::uint64_t id) {
        revision_ += patches_.erase(id);
        bounds_.erase(id);
    }
    void setGroupCosts(const std::map<std::string, float>& costs) {
        revision_ += std::exchange(groupCosts_, costs) != costs ? 1U : 0U;
    }

    [[nodiscard]] const std::map<std::uint64_t, Patch>& patches() const { return patches_; }
    [[nodiscard]] const std::map<std::uint64_t, Box>& bounds() const { return bounds_; }
    /// The cost that a group has been given, or else `own`.
    [[nodiscard]] float costOf(const std::string& group, float own) const {
        const auto found = groupCosts_.find(group);
        return found != groupCosts_.end() ? found->second : own;
    }
    /// Changes with the patches and the costs.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }

private:
    std::map<std::uint64_t, Patch> patches_;
    std::map<std::uint64_t, Box> bounds_;
    std::map<std::string, float> groupCosts_;
    std::uint64_t revision_ = 0;
};

} // namespace weft::detail
