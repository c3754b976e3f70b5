// While few boxes move, the index of all boxes and its pairs are kept. Those that have moved since it was built are
// "awake": they are hidden in it, and have a small index of their own.
#include "strip_index.hpp"

#include <array>
#include <bit>
#include <optional>
#include <utility>

namespace weft {

struct BroadPhase::State {
    void rebuild(std::span<const Box> boxes) {
        indexed.assign(boxes.begin(), boxes.end());
        isAwake.assign(boxes.size(), 0);
        awake.clear();
        awakeBoxes.clear();
        all.build(boxes);
        restingPairs.reset();
    }

    /// Wakes the boxes that have moved, and says whether so few are awake that this is cheaper than a new index.
    bool wake(std::span<const Box> boxes) {
        const auto differ = [](const Box& a, const Box& b) {
            const auto [aMin, aMax] = std::bit_cast<std::array<std::uint64_t, 2>>(a);
            const auto [bMin, bMax] = std::bit_cast<std::array<std::uint64_t, 2>>(b);
            return ((aMin ^ bMin) | (aMax ^ bMax)) != 0;
        };
        const std::size_t most = boxes.size() / 6;
        for (std::uint32_t index = 0; index < boxes.size(); ++index) {
            if (isAwake[index] == 0 && differ(boxes[index], indexed[index])) [[unlikely]] {
                isAwake[index] = 1;
                awake.push_back(index);
                if (awake.size() > most) {
                    return false;
                }
            }
        }
        awakeBoxes.resize(awake.size());
        for (std::size_t place = 0; place < awake.size(); ++place) {
            awakeBoxes[place] = boxes[awake[place]];
        }
        moving.build(awakeBoxes);
        return true;
    }

    /// Leaves in `pairs` only those of two resting boxes.
    void keepRestingPairs() {
        if (!restingPairs) {
            pairs.count = 0;
            all.addPairs(pairs);
            awakeWhenFiltered = 0;
        } else {
            pairs.count = *restingPairs;
        }
        if (std::exchange(awakeWhenFiltered, awake.size()) != awake.size()) {
            BoxPair* kept = pairs.items.data();
            for (const BoxPair pair : pairs.view()) {
                *kept = pair;
                kept += 1 - (isAwake[pair.a] | isAwake[pair.b]);
            }
            pairs.count = static_cast<std::size_t>(kept - pairs.items.data());
        }
        restingPairs = pairs.count;
    }

    std::vector<Box> indexed;
    detail::StripIndex all;
    std::vector<std::uint8_t> isAwake;
    std::vector<std::uint32_t> awake;
    std::vector<Box> awakeBoxes;
    detail::StripIndex moving;

    detail::Scratch<BoxPair> pairs;
    /// How many at the front of `pairs` are between boxes that rested when they were last filtered.
    std::optional<std::size_t> restingPairs;
    std::size_t awakeWhenFiltered = 0;
    std::vector<std::uint32_t> matches;
};

BroadPhase::BroadPhase() : state_(std::make_unique<State>()) {}

BroadPhase::~BroadPhase() = default;

void BroadPhase::update(std::span<const Box> boxes) {
    if (boxes.empty() || boxes.size() != state_->indexed.size() || !state_->wake(boxes)) {
        state_->rebuild(boxes);
    }
}

std::span<const BoxPair> BroadPhase::pairs() {
    State& state = *state_;
    if (state.indexed.empty()) {
        return {};
    }
    state.keepRestingPairs();
    if (!state.awake.empty()) {
        const std::size_t first = state.pairs.count;
        state.moving.addPairs(state.pairs);
        for (BoxPair& pair : state.pairs.view().subspan(first)) {
            pair = {state.awake[pair.a], state.awake[pair.b]};
        }
    }
    for (std::size_t place = 0; place < state.awake.size(); ++place) {
        state.matches.clear();
        state.all.addMatches(state.awakeBoxes[place], state.matches);
        for (const std::uint32_t other : state.matches) {
            *state.pairs.room(1) = {state.awake[place], other};
            state.pairs.count += 1U - state.isAwake[other];
        }
    }
    return state.pairs.view();
}

void BroadPhase::query(const Box& box, std::vector<std::uint32_t>& found) const {
    const State& state = *state_;
    found.clear();
    state.all.addMatches(box, found);
    if (state.awake.empty()) {
        return;
    }
    std::erase_if(found, [&state](std::uint32_t index) { return state.isAwake[index] != 0; });
    const std::size_t first = found.size();
    state.moving.addMatches(box, found);
    for (std::uint32_t& index : std::span(found).subspan(first)) {
        index = state.awake[index];
    }
}

} // namespace weft
