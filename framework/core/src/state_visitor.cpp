#include <weft/core/hash.hpp>
#include <weft/core/state_visitor.hpp>

#include <cmath>
#include <limits>

namespace weft {
namespace {

template <class T>
std::string_view bytesOf(const T& value) {
    return {reinterpret_cast<const char*>(&value), sizeof(value)};
}

/// The sign and payload of a NaN depend on the processor and on the order in which the compiler put the operands.
template <class T>
T withPlainNan(T value) {
    return std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value;
}

} // namespace

void StateHasher::add(char kind, std::string_view name, std::string_view bytes) {
    digest_ = hashBytes(bytes, hashBytes(name, digest_ + static_cast<unsigned char>(kind)));
}

void StateHasher::onNull(std::string_view name) {
    add('n', name, {});
}

void StateHasher::onBoolean(std::string_view name, bool value) {
    add('b', name, bytesOf(value));
}

void StateHasher::onSigned(std::string_view name, std::int64_t value) {
    add('i', name, bytesOf(value));
}

void StateHasher::onUnsigned(std::string_view name, std::uint64_t value) {
    add('u', name, bytesOf(value));
}

void StateHasher::onFloat(std::string_view name, float value) {
    add('f', name, bytesOf(withPlainNan(value)));
}

void StateHasher::onDouble(std::string_view name, double value) {
    add('d', name, bytesOf(withPlainNan(value)));
}

void StateHasher::onText(std::string_view name, std::string_view value) {
    add('t', name, value);
}

void StateHasher::onEnter(std::string_view name, bool isList) {
    add(isList ? '[' : '{', name, {});
}

void StateHasher::onLeave() {
    add('}', {}, {});
}

} // namespace weft
