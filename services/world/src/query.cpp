#include <weft/world/query.hpp>

namespace weft::detail {

void MaskFilter::require(const EntityMask& mask) {
    required_.push_back(&mask);
}

void MaskFilter::exclude(const EntityMask& mask) {
    excluded_.push_back(&mask);
}

} // namespace weft::detail
