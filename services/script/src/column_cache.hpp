#pragma once

#include "interpreter.hpp"

#include <weft/world/world.hpp>

namespace weft::script {

/// The columns that scripts have used, by the address of their interned names, so that a use compares no text.
class ColumnCache {
public:
    /// The column in which the entity has this property; null if there is none, or it is not yet known.
    [[nodiscard]] detail::Column* find(PyObject* name, Entity entity) const {
        for (const Entry& entry : buckets_[bucketOf(name)]) {
            if ((*entry.name).ptr() == name && entry.column->has(entity)) {
                return entry.column;
            }
        }
        return nullptr;
    }
    /// Adds a column. One name may have several, of different types.
    void add(const py::str& name, detail::Column& column) {
        buckets_[bucketOf(name.ptr())].push_back({ObjectRef(name), &column});
    }

private:
    struct Entry {
        ObjectRef name;
        detail::Column* column;
    };
    static constexpr std::size_t kBuckets = 256;

    static std::size_t bucketOf(PyObject* name) { return (reinterpret_cast<std::uintptr_t>(name) >> 4U) % kBuckets; }

    std::array<std::vector<Entry>, kBuckets> buckets_;
};

} // namespace weft::script
