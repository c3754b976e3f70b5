#pragma once

namespace weft {

class LoopControl;
struct Edit;

namespace detail {
struct Runtime;
}

/// The part of a Context that is for tools, such as the inspector and a replay. None of it repeats from one run to the
/// next, so simulation code must not use it.
class ToolAccess {
public:
    ToolAccess(const ToolAccess&) = delete;
    ToolAccess& operator=(const ToolAccess&) = delete;

    /// Holds, slows and times the loop. See `weft/host/loop_control.hpp`.
    [[nodiscard]] LoopControl& loop() const;
    /// Has an edit applied before the next step or frame. Any thread may call it. See `weft/host/edit.hpp`.
    void queueEdit(Edit edit) const;
    /// Whether the run repeats a recording, and so drops queued edits.
    [[nodiscard]] bool isReplay() const;
    /// From now on, reloads the game's plugins between steps whenever their files change.
    void watchPlugins();

protected:
    explicit ToolAccess(detail::Runtime& runtime) : runtime_(runtime) {}
    ~ToolAccess() = default;

    detail::Runtime& runtime_;
};

} // namespace weft
