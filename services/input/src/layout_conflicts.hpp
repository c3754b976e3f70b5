#pragma once

#include <weft/input/conflicts.hpp>

namespace weft::detail {

inline constexpr std::string_view kLayoutConflictHint =
    "bind both by place, with PLACE_, or both by meaning, with KEY_";

/// A slot that one press would act on too.
struct LayoutConflict {
    BindingSlot slot;
    Control control;
    /// The first of KeyboardLayout::kNames under which it would; empty for the US layout.
    std::string_view layout;

    /// ` on AZERTY`, or nothing.
    [[nodiscard]] std::string suffix() const { return layout.empty() ? "" : " on " + std::string(layout); }
};

/// What `findConflicts` gives under any of the named layouts, each slot once.
[[nodiscard]] std::vector<LayoutConflict> findConflictsInAnyLayout(const ActionMap& map, const Binding& binding,
                                                                   std::size_t part);

} // namespace weft::detail
