#pragma once

#include <weft/core/value.hpp>

#include <algorithm>
#include <cstring>
#include <map>
#include <optional>
#include <span>

namespace weft::detail {

/// Whether some bytes are a pattern over and over.
[[nodiscard]] inline bool isRepetitionOf(std::span<const std::byte> pattern, std::span<const std::byte> bytes) {
    const std::size_t head = std::min(bytes.size(), pattern.size());
    return bytes.empty() || (std::memcmp(bytes.data(), pattern.data(), head) == 0 &&
                             std::memcmp(bytes.data(), bytes.data() + head, bytes.size() - head) == 0);
}

/// A value for each agent, kept as bytes so that it depends on no plugin's code.
class AgentColumn {
public:
    AgentColumn(ValueType type, std::span<const std::byte> initial)
        : type_(type), initial_(initial.begin(), initial.end()) {}

    [[nodiscard]] ValueType type() const { return type_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

    /// Whether each value is still the initial one.
    [[nodiscard]] bool isBlank() const { return isRepetitionOf(initial_, bytes_); }

    /// Sets the initial value, unless it conflicts with an earlier one or with what was written. Says whether it did.
    [[nodiscard]] bool trySetInitial(std::span<const std::byte> initial) {
        if (!std::ranges::equal(initial, initial_)) {
            const std::size_t count = bytes_.size() / initial_.size();
            if (initialStatus_ == Initial::Unset && isBlank()) {
                bytes_.clear();
            } else if (initialStatus_ != Initial::Outdated) {
                return false;
            }
            initial_.assign(initial.begin(), initial.end());
            growTo(count);
        }
        initialStatus_ = Initial::Given;
        return true;
    }
    /// Lets the next use give new agents another initial value, since the code that gave this one may have changed.
    void outdateInitial() {
        initialStatus_ = initialStatus_ == Initial::Unset && isBlank() ? Initial::Unset : Initial::Outdated;
    }
    [[nodiscard]] bool hasGivenInitial() const { return initialStatus_ == Initial::Given; }

    void reserve(std::size_t count) { bytes_.reserve(count * initial_.size()); }
    /// The bytes of one value.
    [[nodiscard]] std::size_t width() const { return initial_.size(); }
    [[nodiscard]] std::byte* data() { return bytes_.data(); }

    /// Gives new agents the initial value, and returns the first value.
    void* growTo(std::size_t count) {
        while (bytes_.size() < count * initial_.size()) {
            bytes_.insert(bytes_.end(), initial_.begin(), initial_.end());
        }
        return bytes_.data();
    }

    /// As `Agents::arrange`.
    void arrange(std::span<const std::uint32_t> order, std::vector<std::byte>& scratch) {
        const std::size_t width = initial_.size();
        scratch.resize(order.size() * width);
        for (std::size_t index = 0; index < order.size(); ++index) {
            std::copy_n(&bytes_[order[index] * width], width, &scratch[index * width]);
        }
        bytes_.assign(scratch.begin(), scratch.end());
    }

private:
    enum class Initial { Unset, Given, Outdated };

    ValueType type_;
    Initial initialStatus_ = Initial::Unset;
    std::vector<std::byte> initial_;
    std::vector<std::byte> bytes_;
};

using AgentColumns = std::map<std::string, AgentColumn, std::less<>>;

/// Calls `visit(column)` for each of a group's columns, and for its tints if it has any.
template <class Visit>
void forEachColumn(AgentColumns& columns, std::optional<AgentColumn>& tints, const Visit& visit) {
    for (auto& [name, column] : columns) {
        visit(column);
    }
    if (tints) {
        visit(*tints);
    }
}

} // namespace weft::detail
