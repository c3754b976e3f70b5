#pragma once

#include <weft/core/value.hpp>

#include <algorithm>
#include <cstring>
#include <span>

namespace weft::detail {

/// A value for each agent, kept as bytes so that it depends on no plugin's code.
class AgentColumn {
public:
    AgentColumn(ValueType type, std::span<const std::byte> initial)
        : type_(type), initial_(initial.begin(), initial.end()) {}

    [[nodiscard]] ValueType type() const { return type_; }
    [[nodiscard]] std::span<const std::byte> bytes() const { return bytes_; }

    /// Whether each value is still the initial one.
    [[nodiscard]] bool isBlank() const {
        return bytes_.empty() ||
               (std::ranges::equal(bytes().first(initial_.size()), initial_) &&
                std::memcmp(bytes_.data(), bytes_.data() + initial_.size(), bytes_.size() - initial_.size()) == 0);
    }

    /// Takes an initial value that a use gives, unless it is at odds with an earlier one or with what was written.
    [[nodiscard]] bool takeInitial(std::span<const std::byte> initial) {
        if (!std::ranges::equal(initial, initial_)) {
            const std::size_t count = bytes_.size() / initial_.size();
            if (initialIs_ == Initial::Open && isBlank()) {
                bytes_.clear();
            } else if (initialIs_ != Initial::Outdated) {
                return false;
            }
            initial_.assign(initial.begin(), initial.end());
            grownTo(count);
        }
        initialIs_ = Initial::Given;
        return true;
    }
    /// Lets the next use give new agents another initial value, since the code that gave this one may have changed.
    void outdateInitial() { initialIs_ = initialIs_ == Initial::Open && isBlank() ? Initial::Open : Initial::Outdated; }
    [[nodiscard]] bool hasGivenInitial() const { return initialIs_ == Initial::Given; }

    void reserve(std::size_t count) { bytes_.reserve(count * initial_.size()); }
    /// The bytes of one value.
    [[nodiscard]] std::size_t width() const { return initial_.size(); }
    [[nodiscard]] std::byte* data() { return bytes_.data(); }

    /// The values, after giving new agents theirs.
    void* grownTo(std::size_t count) {
        while (bytes_.size() < count * initial_.size()) {
            bytes_.insert(bytes_.end(), initial_.begin(), initial_.end());
        }
        return bytes_.data();
    }

    /// As `Agents::arrange`.
    void arrange(std::span<const std::uint32_t> order, std::vector<std::byte>& spare) {
        const std::size_t width = initial_.size();
        spare.resize(order.size() * width);
        for (std::size_t index = 0; index < order.size(); ++index) {
            std::copy_n(&bytes_[order[index] * width], width, &spare[index * width]);
        }
        bytes_.assign(spare.begin(), spare.end());
    }

private:
    enum class Initial { Open, Given, Outdated };

    ValueType type_;
    Initial initialIs_ = Initial::Open;
    std::vector<std::byte> initial_;
    std::vector<std::byte> bytes_;
};

} // namespace weft::detail
