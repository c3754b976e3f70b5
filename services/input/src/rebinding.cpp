#include <weft/input/rebinding.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// Each slot of an event that has this chord, in order.
std::vector<BindingSlot> usesOf(const ActionEvent& event, const Chord& chord) {
    std::vector<BindingSlot> slots;
    for (std::size_t index = 0; index < event.bindings.size(); ++index) {
        for (std::size_t part = 0; part < event.bindings[index].controls.size(); ++part) {
            if (event.bindings[index].chord(part) == chord) {
                slots.push_back({event.name, index, part});
            }
        }
    }
    return slots;
}

/// A later release of the game may bind by its place what it bound by its meaning, or the other way round.
std::vector<BindingSlot> usesOfSaved(const ActionEvent& event, Chord chord) {
    if (usesOf(event, chord).empty()) {
        const KeyboardLayout& us = KeyboardLayout::us();
        chord.control = us.placeOf(chord.control).value_or(us.keyAt(chord.control).value_or(chord.control));
    }
    return usesOf(event, chord);
}

BindingChange changeOf(const ActionEvent& event, std::size_t index, std::size_t part, const std::optional<Chord>& to) {
    const Chord from = event.bindings[index].chord(part);
    const std::vector<BindingSlot> uses = usesOf(event, from);
    const auto use = std::ranges::find(uses, BindingSlot{event.name, index, part});
    return {event.name, from, to, static_cast<unsigned>(use - uses.begin()) + 1};
}

} // namespace

void Rebinding::load(ActionMap shipped, const std::vector<BindingChange>& changes, Diagnostics& diagnostics) {
    shipped_ = std::move(shipped);
    stale_.clear();
    rows_.assign(shipped_.events.size(), {});
    for (std::size_t event = 0; event < rows_.size(); ++event) {
        resetRows(event);
    }
    for (const BindingChange& change : changes) {
        apply(change, diagnostics);
    }
    rebuild();
}

void Rebinding::resetRows(std::size_t event) {
    rows_[event].clear();
    for (const Binding& binding : shipped_.events[event].bindings) {
        Row row{rows_[event].size()};
        for (std::size_t part = 0; part < binding.controls.size(); ++part) {
            row.chords.push_back(binding.chord(part));
        }
        rows_[event].push_back(std::move(row));
    }
}

void Rebinding::apply(const BindingChange& change, Diagnostics& diagnostics) {
    const auto markStale = [&](const std::string& cause) {
        diagnostics.warning(change.where, fmt::format("a saved binding of {} is stale: {}", change.event, cause),
                            "it is not used");
        stale_.push_back(change);
    };
    const ActionEvent* event = shipped_.find(change.event);
    if (event == nullptr) {
        markStale("the map has no such event");
        return;
    }
    const std::size_t index = indexOfEvent(change.event);
    const auto addIfThereIsRoom = [&](const Chord& chord) {
        const bool hasRoom = rows_[index].size() < ActionMap::kMaxActions;
        hasRoom ? rows_[index].push_back({std::nullopt, {chord}})
                : markStale(fmt::format("the event has the limit of {} actions", ActionMap::kMaxActions));
        return hasRoom;
    };
    if (!change.from) {
        if (change.to) {
            addIfThereIsRoom(*change.to);
        }
        return;
    }
    const std::vector<BindingSlot> uses = usesOfSaved(*event, *change.from);
    if (change.nth == 0 || change.nth > uses.size()) {
        const std::string cause = fmt::format("the event no longer has {}", change.from->text());
        // One control cannot stand for a direction that is unknown, but on any other event the player's choice holds.
        if (!change.to || event->returnsVector) {
            markStale(cause);
        } else if (!usesOf(*event, *change.to).empty() || addIfThereIsRoom(*change.to)) {
            diagnostics.warning(change.where, fmt::format("a saved binding of {} is stale: {}", change.event, cause),
                                fmt::format("{} is added to its controls", change.to->text()));
        }
        return;
    }
    const BindingSlot& slot = uses[change.nth - 1];
    const auto row = std::ranges::find(rows_[index], slot.binding, &Row::shipped);
    if (change.to && !event->bindings[slot.binding].accepts(*change.to)) {
        markStale(fmt::format("{} cannot take the place of {}", change.to->text(), change.from->text()));
    } else if (row != rows_[index].end() && change.to) {
        row->chords[slot.part] = *change.to;
    } else if (row != rows_[index].end()) {
        rows_[index].erase(row);
    }
}

std::vector<BindingChange> Rebinding::changes() const {
    std::vector<BindingChange> found;
    for (std::size_t index = 0; index < rows_.size(); ++index) {
        const ActionEvent& event = shipped_.events[index];
        for (std::size_t binding = 0; binding < event.bindings.size(); ++binding) {
            const auto row = std::ranges::find(rows_[index], binding, &Row::shipped);
            if (row == rows_[index].end()) {
                found.push_back(changeOf(event, binding, 0, std::nullopt));
                continue;
            }
            for (std::size_t part = 0; part < row->chords.size(); ++part) {
                if (row->chords[part] != event.bindings[binding].chord(part)) {
                    found.push_back(changeOf(event, binding, part, row->chords[part]));
                }
            }
        }
        for (const Row& row : rows_[index]) {
            if (!row.shipped) {
                found.push_back({.event = event.name, .to = row.chords.front()});
            }
        }
    }
    found.insert(found.end(), stale_.begin(), stale_.end());
    return found;
}

Binding Rebinding::bindingOf(std::size_t event, const Row& row) const {
    const std::vector<Binding>& shipped = shipped_.events[event].bindings;
    if (!row.shipped) {
        Binding added = Binding::of(row.chords.front());
        added.flags = shipped.empty() ? added.flags : shipped.front().flags;
        return added;
    }
    Binding binding = shipped[*row.shipped];
    for (std::size_t part = 0; part < row.chords.size(); ++part) {
        binding = binding.with(part, row.chords[part]);
    }
    return binding;
}

void Rebinding::rebuild() {
    map_ = shipped_;
    for (std::size_t event = 0; event < rows_.size(); ++event) {
        map_.events[event].bindings.clear();
        for (const Row& row : rows_[event]) {
            map_.events[event].bindings.push_back(bindingOf(event, row));
        }
    }
}

void Rebinding::finishEdit() {
    rebuild();
    if (onChange_) {
        onChange_();
    }
}

std::size_t Rebinding::indexOfEvent(std::string_view event) const {
    return static_cast<std::size_t>(&shipped_.at(event) - shipped_.events.data());
}

std::size_t Rebinding::indexOfEvent(const BindingSlot& slot, bool mayAdd) const {
    const std::size_t event = indexOfEvent(slot.event);
    const std::vector<Row>& rows = rows_[event];
    const bool isNew = mayAdd && slot.binding == rows.size() && slot.part == 0;
    if (!isNew && (slot.binding >= rows.size() || slot.part >= rows[slot.binding].chords.size())) {
        throw Error(fmt::format("{} has no binding {} with a part {}", slot.event, slot.binding, slot.part),
                    "both count from 0");
    }
    if (isNew && rows.size() >= ActionMap::kMaxActions) {
        throw Error(fmt::format("{} has the limit of {} actions already", slot.event, ActionMap::kMaxActions));
    }
    return event;
}

std::optional<Chord> Rebinding::chordOf(const BindingSlot& slot) const {
    const std::vector<Row>& rows = rows_[indexOfEvent(slot.event)];
    const bool exists = slot.binding < rows.size() && slot.part < rows[slot.binding].chords.size();
    return exists ? std::optional(rows[slot.binding].chords[slot.part]) : std::nullopt;
}

std::vector<BindingSlot> Rebinding::conflicts(const BindingSlot& slot, const Chord& chord) const {
    const std::size_t event = indexOfEvent(slot, true);
    Row row = slot.binding < rows_[event].size() ? rows_[event][slot.binding] : Row{std::nullopt, {chord}};
    row.chords[slot.part] = chord;
    std::vector<BindingSlot> slots = findConflicts(map_, bindingOf(event, row), slot.part, *layout_);
    std::erase(slots, slot);
    return slots;
}

void Rebinding::bind(const BindingSlot& slot, const Chord& chord) {
    const std::size_t event = indexOfEvent(slot, true);
    if (slot.binding == rows_[event].size()) {
        rows_[event].push_back({std::nullopt, {chord}});
    } else {
        // It throws before anything has changed, if the chord does not suit the part.
        const Binding changed = map_.events[event].bindings[slot.binding].with(slot.part, chord);
        rows_[event][slot.binding].chords[slot.part] = changed.chord(slot.part);
    }
    finishEdit();
}

bool Rebinding::bindOrSwap(const BindingSlot& slot, const Chord& chord) {
    const auto bindingAt = [this](const BindingSlot& at) -> const Binding& {
        return map_.at(at.event).bindings[at.binding];
    };
    const std::optional<Chord> old = chordOf(slot);
    if (old && !bindingAt(slot).accepts(chord)) {
        return false;
    }
    const std::vector<BindingSlot> conflicting = old == chord ? std::vector<BindingSlot>() : conflicts(slot, chord);
    std::vector<std::vector<Row>> swapped = rows_;
    for (const BindingSlot& other : conflicting) {
        if (!old || !bindingAt(other).accepts(*old)) {
            return false;
        }
        swapped[indexOfEvent(other.event)][other.binding].chords[other.part] =
            bindingAt(other).with(other.part, *old).chord(other.part);
    }
    rows_ = std::move(swapped);
    bind(slot, chord);
    return true;
}

void Rebinding::unbind(const BindingSlot& slot) {
    std::vector<Row>& rows = rows_[indexOfEvent(slot, false)];
    rows.erase(rows.begin() + static_cast<std::ptrdiff_t>(slot.binding));
    finishEdit();
}

void Rebinding::reset(std::string_view event) {
    const std::size_t index = indexOfEvent(event);
    resetRows(index);
    std::erase_if(stale_, [event](const BindingChange& change) { return change.event == event; });
    finishEdit();
}

void Rebinding::reset() {
    for (std::size_t event = 0; event < rows_.size(); ++event) {
        resetRows(event);
    }
    stale_.clear();
    finishEdit();
}

} // namespace weft
