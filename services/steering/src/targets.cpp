#include "targets.hpp"

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

template <class Input>
std::span<const Input> selected(const std::vector<Input>& inputs, std::optional<std::uint32_t> index) {
    return index && *index < inputs.size() ? std::span(inputs).subspan(*index, 1) : std::span(inputs);
}

std::optional<Nurbs> curveThrough(const std::vector<Vec3>& points, const EntityCurve& curve) {
    if (points.size() < 2) {
        return std::nullopt;
    }
    try {
        return Nurbs::curve({std::min(curve.degree, static_cast<int>(points.size()) - 1), points});
    } catch (const Error& error) {
        throw Error(curve.where, curve.entity + " makes no curve: " + error.diagnostic().message);
    }
}

} // namespace

Targets::Targets(const Desire& desire) : desire_(&desire), isFollowing_(traitsOf(desire.type).isFollowing) {
    const Inputs inputs = traitsOf(desire.type).inputs;
    if (inputs == Inputs::Points) {
        points_ = selected(desire.points, desire.inputIndex);
    } else if (inputs != Inputs::None) {
        curvePoints_.resize(desire.entityCurves.size());
        chooseShapes();
    }
    for (const PointTarget& point : points_) {
        moving_.push_back({point.position, Vec3(0), point.entity.empty()});
    }
}

void Targets::chooseShapes() {
    std::vector<std::optional<Nurbs>> inputs(desire_->shapes.begin(), desire_->shapes.end());
    for (std::size_t index = 0; index < curvePoints_.size(); ++index) {
        const EntityCurve& curve = desire_->entityCurves[index];
        const auto place = static_cast<std::ptrdiff_t>(std::min(curve.shapesBefore + index, inputs.size()));
        inputs.insert(inputs.begin() + place, curveThrough(curvePoints_[index], curve));
    }
    shapes_.clear();
    for (const std::optional<Nurbs>& input : selected(inputs, desire_->inputIndex)) {
        if (input) {
            shapes_.push_back(*input);
        }
    }
    fixed_.clear();
    warmStarts_.clear();
    if (desire_->subTargets == SubTargets::Knots) {
        for (const Nurbs& shape : shapes_) {
            std::ranges::copy(shape.knotPoints(), std::back_inserter(fixed_));
        }
    }
}

void Targets::followCurves(Surroundings& surroundings) {
    bool haveChanged = false;
    for (std::size_t index = 0; index < curvePoints_.size(); ++index) {
        newPoints_.clear();
        surroundings.points(desire_->entityCurves[index], newPoints_);
        if (newPoints_ != curvePoints_[index]) {
            curvePoints_[index] = newPoints_;
            haveChanged = true;
        }
    }
    if (haveChanged) {
        chooseShapes();
    }
}

void Targets::spread(std::size_t agentCount, Workers& workers) {
    fixed_.resize(agentCount);
    // The floor lets shapes with no extent share the agents equally.
    const auto measureOf = [](const Nurbs& shape) { return std::max(shape.measure(), 1e-30); };
    double whole = 0;
    for (const Nurbs& shape : shapes_) {
        whole += measureOf(shape);
    }
    double passed = 0;
    std::size_t first = 0;
    for (const Nurbs& shape : shapes_) {
        passed += measureOf(shape);
        const auto last = static_cast<std::size_t>(std::round(passed / whole * static_cast<double>(agentCount)));
        workers.forEachRange(last - first, 512, [&](std::size_t begin, std::size_t end) {
            for (std::size_t index = begin; index < end; ++index) {
                fixed_[first + index] = shape.spread(index, last - first);
            }
        });
        first = last;
    }
}

void Targets::update(std::size_t agentCount, Surroundings& surroundings, float seconds, Workers& workers) {
    for (std::size_t index = 0; index < points_.size(); ++index) {
        if (!points_[index].entity.empty()) {
            Target& target = moving_[index];
            const std::optional<Vec3> now = surroundings.entity(points_[index]);
            if (now && glm::length(*now) <= 2 * kMaxMagnitude) {
                target = {*now, target.exists ? (*now - target.position) / seconds : Vec3(0)};
            } else {
                target = {.exists = false};
            }
        }
    }
    followCurves(surroundings);
    warmStarts_.resize(isFollowing_ ? agentCount : 0);
    if (desire_->type == DesireType::Navigate) {
        goals_.clear();
        for (const Target& target : moving_) {
            if (target.exists) {
                goals_.emplace_back(target.position);
            }
        }
        // The last one goes first, so that a grid which it alone holds can change in place.
        route_.reset();
        route_ = goals_.empty() ? nullptr : surroundings.route(*desire_, goals_);
    }
    if (!shapes_.empty() && !isFollowing_ && desire_->subTargets == SubTargets::Uniform &&
        fixed_.size() != agentCount) {
        spread(agentCount, workers);
    }
}

Targets::Target Targets::follow(Vec3 position, Vec3 velocity, int dimensions, WarmStart& warmStart) const {
    const Vec3 ahead = position + velocity * desire_->sensorRange.value_or(0);
    const WarmStart last = warmStart;
    Target best;
    float least = kUnlimited;
    for (std::size_t turn = 0; turn < shapes_.size() && least > desire_->targetRadius; ++turn) {
        WarmStart tried =
            turn == 0 ? last : WarmStart{static_cast<std::uint32_t>((last.shape + turn) % shapes_.size())};
        Vec3 point = shapes_[tried.shape].closest(ahead, desire_->tolerance, tried.spot, desire_->targetRadius);
        point.z = dimensions == 3 ? point.z : ahead.z;
        if (const float distance = glm::distance(point, ahead); distance < least) {
            least = distance;
            best.position = point;
            warmStart = tried;
        }
    }
    best.exists = !shapes_.empty() && least > desire_->targetRadius;
    return best;
}

Targets::Target Targets::of(std::size_t rank, Vec3 position, Vec3 velocity, int dimensions) const {
    if (desire_->type == DesireType::Navigate) {
        const std::optional<Vec2> ahead = route_ ? route_->targetFrom(position) : std::nullopt;
        return {{ahead.value_or(Vec2(0)), position.z}, Vec3(0), ahead.has_value()};
    }
    if (isFollowing_) {
        WarmStart warmStart;
        return follow(position, velocity, dimensions, warmStart);
    }
    if (!moving_.empty()) {
        return moving_[rank % moving_.size()];
    }
    return fixed_.empty() ? Target{.exists = false} : Target{fixed_[rank % fixed_.size()]};
}

void Targets::fill(Tile& tile, const std::uint32_t* ranks, int dimensions) {
    if (moving_.size() == 1 && desire_->type != DesireType::Navigate) {
        for (int axis = 0; axis < dimensions; ++axis) {
            tile.target.at(static_cast<std::size_t>(axis)).fill(moving_[0].position[axis]);
            tile.targetVelocity.at(static_cast<std::size_t>(axis)).fill(moving_[0].velocity[axis]);
        }
        tile.hasTarget.fill(moving_[0].exists ? 1 : 0);
        return;
    }
    const auto get = [](const Tile::Vectors& vectors, std::size_t index) {
        return Vec3(vectors[0][index], vectors[1][index], vectors[2][index]);
    };
    const auto put = [](Tile::Vectors& vectors, std::size_t index, Vec3 value) {
        VectorSpan<float>{vectors[0], vectors[1], vectors[2]}.set(index, value);
    };
    for (std::size_t index = 0; index < tile.count; ++index) {
        const Vec3 position = get(tile.position, index);
        const Vec3 velocity = get(tile.velocity, index);
        const Target target = isFollowing_ ? follow(position, velocity, dimensions, warmStarts_[ranks[index]])
                                           : of(ranks[index], position, velocity, dimensions);
        put(tile.target, index, target.position);
        put(tile.targetVelocity, index, target.velocity);
        tile.hasTarget[index] = target.exists ? 1 : 0;
    }
}

} // namespace weft::detail
