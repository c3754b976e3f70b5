#include <weft/core/hash.hpp>
#include <weft/core/state_visitor.hpp>

#include <cmath>
#include <limits>

namespace weft {
namespace {

/// The sign and payload of a NaN depend on the processor and on the order in which the compiler put the operands.
template <class T>
T withCanonicalNan(T value) {
    return std::isnan(value) ? std::numeric_limits<T>::quiet_NaN() : value;
}

} // namespace

void StateHasher::add(char kind, std::string_view name, std::string_view bytes) {
    digest_ = hashBytes(bytes, hashBytes(name, digest_ + static_cast<unsigned char>(kind)));
}

void StateHasher::onFloat(std::string_view name, float value) {
    add('f', name, bytesOf(withCanonicalNan(value)));
}

void StateHasher::onDouble(std::string_view name, double value) {
    add('d', name, bytesOf(withCanonicalNan(value)));
}

} // namespace weft
