#pragma once

#include "interpreter.hpp"

#include <weft/crowd/agent_group.hpp>

namespace weft::script {

/// The memoryviews through which scripts can write to agents. Once the group has left a view's memory, a write to it
/// raises. What was made from a view, such as a NumPy array, is out of reach: the group reports those writes itself.
class LentViews {
public:
    /// Notes a view of the arrays of a result of `AgentGroup::lendArrays`.
    void add(const py::memoryview& view, const std::shared_ptr<const void>& loan) {
        views_.push_back({Held(py::weakref(py::handle(view))), loan});
    }

    /// Makes read-only those whose arrays have been recalled. It needs Python's lock.
    void lockRecalled() {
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
        Held reference;
        std::weak_ptr<const void> loan;
    };

    std::vector<Entry> views_;
};

} // namespace weft::script
