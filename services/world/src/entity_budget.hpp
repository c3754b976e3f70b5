#pragma once

#include <weft/world/limits.hpp>
#include <weft/world/model_library.hpp>

#include <fmt/core.h>

namespace weft::detail {

/// How much of the limits in limits.hpp some entities use.
struct EntityBudget {
    std::size_t entities = 0;
    std::size_t bytes = 0;

    /// What one entity of a model uses.
    [[nodiscard]] static EntityBudget of(const Model& model) {
        EntityBudget budget{1, 0};
        for (const AuthoredValue& property : model.properties) {
            budget.bytes += std::visit([](const auto& value) { return bytesOf(value); }, property.value);
        }
        return budget;
    }

    /// Throws if `more` does not fit beside this.
    void requireFor(EntityBudget more, const Location& where = {}) const {
        if (entities + more.entities > kMaxEntities) {
            throw Error(where, fmt::format("there would be {} entities, and the limit is {}", entities + more.entities,
                                           kMaxEntities));
        }
        if (bytes + more.bytes > kMaxPropertyBytes) {
            throw Error(where,
                        fmt::format("the values of {} entities would take more than the limit of {} MB",
                                    entities + more.entities, kMaxPropertyBytes >> 20U),
                        "each entity has a copy of every value of its model");
        }
    }

    void add(EntityBudget more) { *this = {entities + more.entities, bytes + more.bytes}; }
    void remove(EntityBudget less) { *this = {entities - less.entities, bytes - less.bytes}; }

private:
    template <class T>
    [[nodiscard]] static std::size_t bytesOf(const T& value) {
        std::size_t held = 0;
        if constexpr (kIsAssoc<T>) {
            for (const auto& [key, entry] : value) {
                held += bytesOf(key) + bytesOf(entry);
            }
        } else if constexpr (std::is_same_v<T, AssetId>) {
            held = value.urn.size();
        } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
            held = value.text.size();
        } else if constexpr (std::is_same_v<T, std::string>) {
            held = value.size();
        }
        return sizeof(T) + held;
    }
};

} // namespace weft::detail
