#include "kernels.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

constexpr float kMinMass = 1e-6F;

void requireBetween(std::string_view name, float value, float least) {
    if (!(value >= least && value <= kMaxMagnitude)) { // NOLINT(readability-simplify-boolean-expr): it catches NaN.
        throw Error(fmt::format("an agent's {} must be from {:g} to {:g}, not {}", name, least, kMaxMagnitude, value));
    }
}

void requireValid(const AgentState& state) {
    for (int axis = 0; axis < 3; ++axis) {
        requireBetween("Position", state.position[axis], -kMaxMagnitude);
        requireBetween("Velocity", state.velocity[axis], -kMaxMagnitude);
        requireBetween("Heading", state.heading[axis], -kMaxMagnitude);
    }
    requireBetween("Mass", state.mass, kMinMass);
    requireBetween("Radius", state.radius, 0);
    requireBetween("MaxSpeed", state.maxSpeed, 0);
}

void requireRoom(std::size_t count) {
    if (count > Agents::kMaxCount) {
        throw Error(fmt::format("a group holds at most {} agents, not {}", Agents::kMaxCount, count));
    }
}

} // namespace

Agents::Agents(int dimensions) {
    columns_.fill(std::vector<float>(detail::kPadding));
    setDimensions(dimensions);
}

void Agents::setDimensions(int dimensions) {
    if (dimensions != 2 && dimensions != 3) {
        throw Error(fmt::format("Dimensions must be 2 or 3, not {}", dimensions));
    }
    // Both ways pass through two, so that no z which was being ignored comes to count.
    if (dimensions != dimensions_) {
        dimensions_ = 2;
        for (std::size_t index = 0; index < size(); ++index) {
            store(index, get(index));
        }
        dimensions_ = dimensions;
    }
}

void Agents::reserve(std::size_t count) {
    requireRoom(count);
    if (count <= ids_.capacity()) {
        return;
    }
    count = std::max(count, size() + size() / 4);
    for (std::vector<float>& column : columns_) {
        column.reserve(count + detail::kPadding);
    }
    for (auto* indices : {&ids_, &byId_, &ranks_}) {
        indices->reserve(count);
    }
}

AgentId Agents::add(const AgentState& state) {
    requireValid(state);
    if (nextId_ == std::numeric_limits<AgentId>::max()) {
        throw Error("this group has used every agent id", "ids are never used twice; start a new group");
    }
    reserve(size() + 1);
    const auto index = static_cast<std::uint32_t>(size());
    for (std::vector<float>& column : columns_) {
        column.resize(size() + 1 + detail::kPadding);
    }
    ids_.push_back(nextId_);
    byId_.push_back(index);
    ranks_.push_back(index);
    store(index, state);
    ++revision_;
    return nextId_++;
}

void Agents::arrange(std::span<const std::uint32_t> order) {
    constexpr std::uint32_t kGone = std::numeric_limits<std::uint32_t>::max();
    const auto replace = [this](auto& values, auto& arranged) {
        arrangesInPlace_ ? values.assign(arranged.begin(), arranged.end()) : values.swap(arranged);
    };
    const std::size_t written = hasRemainders_ ? columns_.size() : kRemainder;
    for (std::vector<float>& zeros : std::span(columns_).subspan(written)) {
        zeros.resize(order.size() + detail::kPadding);
    }
    for (std::vector<float>& column : std::span(columns_).first(written)) {
        spareNumbers_.reserve(column.capacity());
        spareNumbers_.resize(order.size() + detail::kPadding);
        const auto end = std::ranges::transform(order, spareNumbers_.begin(), [&](auto from) { return column[from]; });
        std::fill(end.out, spareNumbers_.end(), 0);
        replace(column, spareNumbers_);
    }
    std::ranges::fill(byId_, kGone);
    spareIndices_.reserve(ids_.capacity());
    spareIndices_.resize(order.size());
    for (std::uint32_t index = 0; index < order.size(); ++index) {
        spareIndices_[index] = ids_[order[index]];
        byId_[ranks_[order[index]]] = index;
    }
    const bool keepsAll = order.size() == size();
    replace(ids_, spareIndices_);
    if (keepsAll) {
        std::ranges::transform(order, spareIndices_.begin(), [this](auto from) { return ranks_[from]; });
        replace(ranks_, spareIndices_);
    } else {
        std::erase(byId_, kGone);
        ranks_.resize(order.size());
        for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
            ranks_[byId_[rank]] = rank;
        }
    }
    ++revision_;
}

AgentState Agents::get(std::size_t index) const {
    return {positions()[index], flat(velocities()[index]), flat(headings()[index]), masses()[index],
            radii()[index],     maxSpeeds()[index]};
}

PreciseVec3 Agents::precisePosition(std::size_t index) const {
    const Vec3 rounded = positions()[index];
    const Vec3 remainder = remainders()[index];
    return {withRemainder(rounded.x, remainder.x), withRemainder(rounded.y, remainder.y),
            withRemainder(rounded.z, remainder.z)};
}

void Agents::set(std::size_t index, const AgentState& state) {
    requireValid(state);
    store(index, state);
}

void Agents::store(std::size_t index, const AgentState& state) {
    // A heading that is a unit vector already keeps its bits, so that setting what `get` gave changes nothing.
    const Vec3 heading = flat(state.heading);
    const bool isUnit = std::abs(glm::dot(heading, heading) - 1) < 1e-6F;
    editPositions().set(index, state.position);
    editVelocities().set(index, flat(state.velocity));
    editHeadings().set(index, isUnit ? heading : unitOr(heading, Vec3(0, 1, 0)));
    columns_[kMass][index] = state.mass;
    columns_[kRadius][index] = state.radius == kGroupRadius ? 4 : state.radius;
    columns_[kMaxSpeed][index] = state.maxSpeed == kGroupMaxSpeed ? 100 : state.maxSpeed;
    ++storeCount_;
}

std::optional<std::size_t> Agents::indexOf(AgentId id) const {
    // Until an older agent goes, an id is its own rank.
    if (id < size() && ids_[byId_[id]] == id) {
        return byId_[id];
    }
    const auto found = std::ranges::lower_bound(byId_, id, {}, [this](std::uint32_t index) { return ids_[index]; });
    return found != byId_.end() && ids_[*found] == id ? std::optional<std::size_t>(*found) : std::nullopt;
}

VectorSpan<float> Agents::editVectors(std::size_t first) {
    return {
        {columns_[first].data(), size()}, {columns_[first + 1].data(), size()}, {columns_[first + 2].data(), size()}};
}

} // namespace weft
