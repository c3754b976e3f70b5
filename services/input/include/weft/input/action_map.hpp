// An `.actionmap` file: named events, and the controls that are bound to each.
#pragma once

#include <weft/core/state_visitor.hpp>
#include <weft/input/binding.hpp>
#include <weft/messaging/channel.hpp>
#include <weft/text/encoding.hpp>

#include <optional>
#include <string>
#include <vector>

namespace weft {

/// One `<Event>`.
struct ActionEvent {
    std::string name;
    Channel category;
    /// Whether its value is a vector, and not a magnitude.
    bool returnsVector = false;
    std::vector<Binding> bindings;

    friend bool operator==(const ActionEvent&, const ActionEvent&) = default;
};

/// What a map hides from the maps below it and from raw handlers.
enum class Consume {
    None,
    /// The controls that it binds.
    Bound,
    /// Every control of its player's devices.
    All,
};

/// A whole file.
struct ActionMap {
    static constexpr std::string_view kAssetKind = "action-map";
    /// The newest `FormatVersion` that can be read.
    static constexpr int kVersion = 1;
    /// The most events in a map.
    static constexpr std::size_t kMaxEvents = 4096;
    /// The most actions in an event.
    static constexpr std::size_t kMaxActions = 64;

    std::vector<ActionEvent> events;
    /// A map lies above those of a lower priority and, at the same, above those activated before it.
    int priority = 0;
    Consume consume = Consume::None;

    /// Reads a file, whatever its root element is called. Reports every fault.
    [[nodiscard]] static std::optional<ActionMap> load(const Source& source, Diagnostics& diagnostics);
    /// The event with this name, or null.
    [[nodiscard]] const ActionEvent* find(std::string_view event) const;
    /// The event with this name. Throws, with a suggestion, if there is none.
    [[nodiscard]] const ActionEvent& at(std::string_view event) const;
    /// Shows what was understood.
    void describe(StateVisitor& visitor) const;

    friend bool operator==(const ActionMap&, const ActionMap&) = default;
};

} // namespace weft
