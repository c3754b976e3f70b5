#include <weft/core/value_state.hpp>

namespace weft {
namespace {

template <class T>
void visitNumbers(StateVisitor& visitor, std::string_view name, std::initializer_list<T> numbers) {
    visitor.list(name, [&] {
        for (const T number : numbers) {
            visitor.field({}, number);
        }
    });
}

template <class T, class ShowEntity>
void visitHeld(StateVisitor& visitor, std::string_view name, const T& value, const ShowEntity& showEntity) {
    if constexpr (kIsAssoc<T>) {
        visitor.object(name, [&] {
            for (const auto& [key, entry] : value) {
                visitHeld(visitor, key, entry, showEntity);
            }
        });
    } else if constexpr (std::is_same_v<T, Entity>) {
        showEntity(name, value);
    } else if constexpr (std::is_same_v<T, Color>) {
        visitNumbers(visitor, name, {value.r, value.g, value.b});
    } else if constexpr (std::is_same_v<T, ColorA>) {
        visitNumbers(visitor, name, {value.r, value.g, value.b, value.a});
    } else if constexpr (std::is_same_v<T, AssetId>) {
        visitor.field(name, value.urn);
    } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
        visitor.field(name, value.text);
    } else {
        visitor.field(name, value);
    }
}

} // namespace

void visitValue(StateVisitor& visitor, std::string_view name, const Value& value) {
    visitValue(visitor, name, value, [&visitor](std::string_view key, Entity entity) {
        visitNumbers(visitor, key, {entity.index, entity.generation});
    });
}

void visitValue(StateVisitor& visitor, std::string_view name, const Value& value,
                const std::function<void(std::string_view, Entity)>& showEntity) {
    std::visit([&](const auto& held) { visitHeld(visitor, name, held, showEntity); }, value);
}

} // namespace weft
