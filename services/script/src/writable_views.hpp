#pragma once

#include "interpreter.hpp"

#include <weft/crowd/agent_group.hpp>

namespace weft::script {

/// The memoryviews through which scripts can write to agents. Once a group has moved its arrays, a write to a view of
/// the old ones raises. An object made from a view, such as a NumPy array, cannot be tracked here: the group reports
/// writes to those itself.
class WritableViews {
public:
    /// Tracks a view. `loan` is the result of `AgentGroup::lendArrays` that keeps its memory alive.
    void add(const py::memoryview& view, const std::shared_ptr<const void>& loan) {
        views_.push_back({ObjectRef(py::weakref(py::handle(view))), loan});
    }

    /// Makes each view read-only whose group no longer uses its memory. Python must be locked.
    void freezeStale() {
        std::erase_if(views_, [](const Entry& each) {
            const py::object view = (*each.reference)();
            if (view.is_none()) {
                return true;
            }
            const bool isRecalled = AgentGroup::isRecalled(each.loan.lock());
            PyMemoryView_GET_BUFFER(view.ptr())->readonly = isRecalled ? 1 : 0;
            return isRecalled;
        });
    }

private:
    struct Entry {
        /// A weak reference to the view.
        ObjectRef reference;
        std::weak_ptr<const void> loan;
    };

    std::vector<Entry> views_;
};

} // namespace weft::script
