// A flaw in a part that the game does not use, such as a spare tile or tree, is a warning. One check may find a part
// unused before another finds it in use, so the warnings wait until every asset has been checked.
#pragma once

#include <weft/world/checks.hpp>

#include <algorithm>

namespace weft {

/// The faults of parts that seem unused so far. Get it from `Checker::memo`.
class UnusedFaults {
public:
    /// Keeps a fault.
    void add(const Diagnostic& fault) { waiting_.report(fault); }

    /// Reports each as a warning, unless it has been reported where its part is used. Call it in a GameCheck.
    void report(Diagnostics& diagnostics) {
        const Diagnostics waiting = std::exchange(waiting_, Diagnostics());
        for (Diagnostic fault : waiting.all()) {
            const auto isSame = [&fault](const Diagnostic& other) {
                return other.where.line == fault.where.line && other.message == fault.message &&
                       other.where.file == fault.where.file;
            };
            if (std::ranges::none_of(diagnostics.all(), isSame)) {
                fault.severity = std::min(fault.severity, Severity::Warning);
                diagnostics.report(std::move(fault));
            }
        }
    }

private:
    Diagnostics waiting_;
};

} // namespace weft
