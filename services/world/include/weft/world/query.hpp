#pragma once

#include <weft/world/property.hpp>

#include <bit>
#include <tuple>
#include <type_traits>

namespace weft {

namespace detail {
/// The slots that are in all of some masks and in none of others.
class MaskFilter {
public:
    explicit MaskFilter(const EntityMask& first) : required_{&first} {}
    /// There is no move, so that no filter is ever left without a mask.
    MaskFilter(const MaskFilter&) = default;
    MaskFilter& operator=(const MaskFilter&) = default;

    /// These two are not inline, since g++ 12 would then warn falsely of an array's bounds in a game's own code.
    void require(const EntityMask& mask);
    void exclude(const EntityMask& mask);
    /// No word from this one on has a slot.
    [[nodiscard]] std::size_t wordCount() const { return required_.back()->words().size(); }
    [[nodiscard]] std::uint64_t word(std::size_t at) const {
        std::uint64_t bits = ~std::uint64_t{0};
        for (const EntityMask* mask : required_) {
            bits &= mask->word(at);
        }
        for (const EntityMask* mask : excluded_) {
            bits &= ~mask->word(at);
        }
        return bits;
    }

private:
    std::vector<const EntityMask*> required_;
    std::vector<const EntityMask*> excluded_;
};
} // namespace detail

/// The entities that have some properties, at the time of each use. It can be kept and used in every step.
template <class... Ts>
class Query {
public:
    /// Made by `World::query`.
    Query(const EntityMask& alive, const std::vector<std::uint32_t>& generations, Property<Ts>... properties)
        : properties_(properties...), generations_(&generations), filter_(alive) {
        (filter_.require(properties.holders()), ...);
    }

    /// The query, narrowed to a mask from `World::ofModel`, `World::inSet` or `Property::holders`.
    [[nodiscard]] Query where(const EntityMask& mask) const {
        Query narrowed = *this;
        narrowed.filter_.require(mask);
        return narrowed;
    }
    /// The query, less the entities of a mask.
    [[nodiscard]] Query without(const EntityMask& mask) const {
        Query narrowed = *this;
        narrowed.filter_.exclude(mask);
        return narrowed;
    }

    /// Calls `body(entity, values&...)` or `body(values&...)` for each entity, in slot order. The body may spawn and
    /// destroy; whether it meets an entity that it spawned depends on that entity's slot.
    template <class Body>
    void each(Body&& body) const {
        const std::size_t words = filter_.wordCount();
        for (std::size_t word = 0; word < words; ++word) {
            if (const std::uint64_t bits = filter_.word(word); bits != 0) {
                const auto first = static_cast<std::uint32_t>(word * EntityMask::kWordBits);
                // Full words of one page make one plain loop.
                while (bits == kFull && (word + 1) % kPageWords != 0 && filter_.word(word + 1) == kFull) {
                    ++word;
                }
                const std::size_t count = (word + 1) * EntityMask::kWordBits - first;
                std::apply(
                    [&](Property<Ts>... keys) {
                        visit(body, first, count, bits, keys.column().template write<Ts>(first)...);
                    },
                    properties_);
            }
        }
    }

    /// The entities, in slot order.
    [[nodiscard]] std::vector<Entity> entities() const {
        std::vector<Entity> found;
        each([&found](Entity entity, const Ts&... /*values*/) { found.push_back(entity); });
        return found;
    }
    /// How many entities there are.
    [[nodiscard]] std::size_t count() const {
        std::size_t total = 0;
        for (std::size_t word = 0; word < filter_.wordCount(); ++word) {
            total += static_cast<std::size_t>(std::popcount(filter_.word(word)));
        }
        return total;
    }

private:
    static constexpr std::uint64_t kFull = ~std::uint64_t{0};
    static constexpr std::size_t kPageWords = detail::Column::kPageSize / EntityMask::kWordBits;

    template <class Body>
    void visit(Body& body, std::uint32_t first, std::size_t count, std::uint64_t bits, Ts*... values) const {
        const auto call = [&](std::size_t offset) {
            if constexpr (std::is_invocable_v<Body&, Entity, Ts&...>) {
                const auto index = static_cast<std::uint32_t>(first + offset);
                body(Entity{index, (*generations_)[index]}, values[offset]...);
            } else {
                body(values[offset]...);
            }
        };
        if (bits == kFull) {
            for (std::size_t offset = 0; offset < count; ++offset) {
                call(offset);
            }
        } else {
            for (; bits != 0; bits &= bits - 1) {
                call(static_cast<std::size_t>(std::countr_zero(bits)));
            }
        }
    }

    std::tuple<Property<Ts>...> properties_;
    const std::vector<std::uint32_t>* generations_;
    detail::MaskFilter filter_;
};

} // namespace weft
