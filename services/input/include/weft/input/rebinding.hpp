// A shipped map with one player's changes. Only the differences are kept, each by the control that it replaces and not
// by its index, so that they still apply when a later release adds, reorders or retunes bindings.
#pragma once

#include <weft/input/conflicts.hpp>

#include <functional>

namespace weft {

/// One difference from a shipped map.
struct BindingChange {
    std::string event;
    /// The shipped control; none for a binding that the player added.
    std::optional<Chord> from;
    /// What stands in its place; none for a binding that the player removed.
    std::optional<Chord> to;
    /// Which of the event's uses of `from` is meant. The first is 1.
    unsigned nth = 1;
    /// The change's line in the player's file, for messages.
    Location where;
};

/// Changes the bindings of one map. An unknown event or slot is refused with an Error.
class Rebinding {
public:
    /// `onChange` is called after each edit. `layout` tells which places and keys conflict, and must outlive this.
    explicit Rebinding(std::function<void()> onChange = {}, const KeyboardLayout& layout = KeyboardLayout::us())
        : onChange_(std::move(onChange)), layout_(&layout) {}

    /// Starts afresh from a shipped map and changes to it. Each change that no longer fits is a warning.
    void load(ActionMap shipped, const std::vector<BindingChange>& changes, Diagnostics& diagnostics);
    /// The map as the player has it.
    [[nodiscard]] const ActionMap& map() const { return map_; }
    /// The differences, with those that no longer fit: another release may fit them again.
    [[nodiscard]] std::vector<BindingChange> changes() const;

    /// What is pressed for a slot, or nothing if the event has no such binding or part.
    [[nodiscard]] std::optional<Chord> chordOf(const BindingSlot& slot) const;
    /// The other slots that the same press would act on, if `slot` had this chord.
    [[nodiscard]] std::vector<BindingSlot> conflicts(const BindingSlot& slot, const Chord& chord) const;
    /// Puts a chord in a slot, whatever it conflicts with. The slot after an event's last binding adds one.
    void bind(const BindingSlot& slot, const Chord& chord);
    /// Puts a chord in a slot, and the slot's old chord in each that it conflicts with, so that no event is left with
    /// no control. If one of them cannot take its new chord, this changes nothing and gives false.
    [[nodiscard]] bool bindOrSwap(const BindingSlot& slot, const Chord& chord);
    /// Removes the binding that a slot is part of.
    void unbind(const BindingSlot& slot);
    /// Gives an event its shipped bindings.
    void reset(std::string_view event);
    /// Gives every event its shipped bindings.
    void reset();

private:
    /// A binding of the player's: the index of the shipped binding that it started from, if any, and the chord of each
    /// part.
    struct Row {
        std::optional<std::size_t> shipped;
        std::vector<Chord> chords;
    };

    [[nodiscard]] std::size_t indexOfEvent(std::string_view event) const;
    [[nodiscard]] std::size_t indexOfEvent(const BindingSlot& slot, bool mayAdd) const;
    [[nodiscard]] Binding bindingOf(std::size_t event, const Row& row) const;
    void resetRows(std::size_t event);
    void apply(const BindingChange& change, Diagnostics& diagnostics);
    void rebuild();
    void finishEdit();

    std::function<void()> onChange_;
    const KeyboardLayout* layout_;
    ActionMap shipped_;
    ActionMap map_;
    /// The player's bindings of each event, in the order of the map.
    std::vector<std::vector<Row>> rows_;
    std::vector<BindingChange> stale_;
};

} // namespace weft
