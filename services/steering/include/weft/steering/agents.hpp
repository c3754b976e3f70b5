// Agents as a structure of arrays. An agent's id is fixed for life and never used again. Its index, the place where its
// values lie in the arrays, changes whenever they are rearranged.
#pragma once

#include <weft/core/precise.hpp>

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

namespace weft {

/// Names an agent in its group. Ids count up from 0.
using AgentId = std::uint32_t;

/// No coordinate, length, speed, mass or force is larger, so that their squares are finite.
inline constexpr float kMaxMagnitude = 1e9F;

/// One vector for each agent, as an array for each axis. Number is `float` or `const float`.
template <class Number>
struct VectorSpan {
    std::span<Number> x, y, z;

    /// The vector at an index.
    [[nodiscard]] Vec3 operator[](std::size_t index) const { return {x[index], y[index], z[index]}; }
    /// Changes the vector at an index.
    void set(std::size_t index, Vec3 value) const {
        x[index] = value.x;
        y[index] = value.y;
        z[index] = value.z;
    }
};

/// What an AgentState's `radius` and `maxSpeed` are until they are set. They stand for those of the group that takes
/// the agent, and for 4 and 100 in bare `Agents`. Each is the next float above that number, which no agent ever has.
inline constexpr float kGroupRadius = 0x1.000002p2F;
inline constexpr float kGroupMaxSpeed = 0x1.900002p6F;

/// All that one agent is.
struct AgentState {
    Vec3 position{0};
    Vec3 velocity{0};
    /// A unit vector, which follows the velocity while the agent moves.
    Vec3 heading{0, 1, 0};
    float mass = 1;
    float radius = kGroupRadius;
    float maxSpeed = kGroupMaxSpeed;
};

/// The arrays of one group. Spans last until the next `add` or `arrange`.
class Agents {
public:
    /// The most agents at one time.
    static constexpr std::size_t kMaxCount = 10'000'000;

    /// In two dimensions, nothing reads or moves z. Throws unless `dimensions` is 2 or 3.
    explicit Agents(int dimensions = 2);

    /// The number of dimensions: 2 or 3.
    [[nodiscard]] int dimensions() const { return dimensions_; }
    /// Sets the number of dimensions. Going to two flattens velocities and headings.
    void setDimensions(int dimensions);
    /// How many agents there are.
    [[nodiscard]] std::size_t size() const { return ids_.size(); }
    /// The id that the next agent will get.
    [[nodiscard]] AgentId nextId() const { return nextId_; }
    /// A number that changes whenever agents come, go or change places.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    /// A number that changes with `revision`, and with any other change but a write through the spans of the `edit`
    /// functions.
    [[nodiscard]] std::uint64_t valueRevision() const { return revision_ + storeCount_; }

    /// Makes room for so many agents in all. Throws past kMaxCount.
    void reserve(std::size_t count);
    /// How many agents there is room for before the arrays move.
    [[nodiscard]] std::size_t capacity() const { return ids_.capacity(); }
    /// Has `arrange` leave each array at its address from now on, which costs it a second pass.
    void arrangeInPlace() { arrangesInPlace_ = true; }
    /// Adds an agent at the end. Throws as `set` does, and past kMaxCount.
    AgentId add(const AgentState& state);
    /// Keeps the agents at these indices, each named once at most, in this order.
    void arrange(std::span<const std::uint32_t> order);

    /// The agent at an index.
    [[nodiscard]] AgentState get(std::size_t index) const;
    /// Changes the agent at an index. Throws, naming the value, if one is out of range.
    void set(std::size_t index, const AgentState& state);
    /// The index of the agent with this id, if there is one.
    [[nodiscard]] std::optional<std::size_t> indexOf(AgentId id) const;

    /// The id at each index.
    [[nodiscard]] std::span<const AgentId> ids() const { return ids_; }
    /// The indices, in the order of their agents' ids.
    [[nodiscard]] std::span<const std::uint32_t> byId() const { return byId_; }
    /// At each index, how many agents have a lower id.
    [[nodiscard]] std::span<const std::uint32_t> ranks() const { return ranks_; }

    /// The vectors at each index.
    [[nodiscard]] VectorSpan<const float> positions() const { return vectors(kPosition); }
    [[nodiscard]] VectorSpan<const float> velocities() const { return vectors(kVelocity); }
    [[nodiscard]] VectorSpan<const float> headings() const { return vectors(kHeading); }
    /// The same, to change.
    [[nodiscard]] VectorSpan<float> editPositions() { return editVectors(kPosition); }
    [[nodiscard]] VectorSpan<float> editVelocities() { return editVectors(kVelocity); }
    [[nodiscard]] VectorSpan<float> editHeadings() { return editVectors(kHeading); }
    /// The numbers at each index.
    [[nodiscard]] std::span<const float> masses() const { return numbers(kMass); }
    [[nodiscard]] std::span<const float> radii() const { return numbers(kRadius); }
    [[nodiscard]] std::span<const float> maxSpeeds() const { return numbers(kMaxSpeed); }

    /// The position at an index, with the remainder that rounding has dropped from it.
    [[nodiscard]] PreciseVec3 precisePosition(std::size_t index) const;
    /// The remainders, which keep an agent that is slow or far from the origin at its right speed. Write a position
    /// and its remainder together with `splitRemainder`; a position may also be written alone.
    [[nodiscard]] VectorSpan<const float> remainders() const { return vectors(kRemainder); }
    [[nodiscard]] VectorSpan<float> editRemainders() {
        hasRemainders_ = true;
        return editVectors(kRemainder);
    }
    /// False while all remainders are known to be 0, as is usual, so that a step need not read them.
    [[nodiscard]] bool hasRemainders() const { return hasRemainders_; }
    /// Clears `hasRemainders`, for code that has just set every remainder to 0.
    void noteNoRemainders() { hasRemainders_ = false; }

private:
    static constexpr std::size_t kPosition = 0, kVelocity = 3, kHeading = 6, kMass = 9, kRadius = 10, kMaxSpeed = 11,
                                 kRemainder = 12;

    [[nodiscard]] std::span<const float> numbers(std::size_t column) const { return {columns_[column].data(), size()}; }
    [[nodiscard]] VectorSpan<const float> vectors(std::size_t first) const {
        return {numbers(first), numbers(first + 1), numbers(first + 2)};
    }
    [[nodiscard]] VectorSpan<float> editVectors(std::size_t first);
    [[nodiscard]] Vec3 flat(Vec3 vector) const { return dimensions_ == 2 ? Vec3(vector.x, vector.y, 0) : vector; }
    void store(std::size_t index, const AgentState& state);

    int dimensions_ = 2;
    /// Each is longer than `size()`, so that a kernel can end with a whole vector.
    std::array<std::vector<float>, 15> columns_;
    bool hasRemainders_ = false;
    std::vector<AgentId> ids_;
    std::vector<std::uint32_t> byId_;
    std::vector<std::uint32_t> ranks_;
    std::vector<float> spareNumbers_;
    std::vector<std::uint32_t> spareIndices_;
    AgentId nextId_ = 0;
    std::uint64_t revision_ = 0;
    std::uint64_t storeCount_ = 0;
    bool arrangesInPlace_ = false;
};

} // namespace weft
