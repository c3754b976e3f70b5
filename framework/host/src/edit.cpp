#include <weft/host/edit.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {

const Value& Edit::at(std::string_view key) const {
    const auto found = std::ranges::find(values, key, &NamedValue::name);
    if (found == values.end()) {
        throw Error(fmt::format("it has no value named {}", key));
    }
    return found->value;
}

Value Edit::at(std::string_view key, ValueType type) const {
    std::optional<Value> value = convertValue(at(key), type);
    if (!value) {
        throw Error(
            fmt::format("its value {} has the type {}, not {}", key, typeName(typeOf(at(key))), typeName(type)));
    }
    return std::move(*value);
}

} // namespace weft
