#pragma once

#include <weft/input/rebinding.hpp>

#include <map>

namespace weft {

/// The file in the player's store that holds every change to the shipped maps.
struct SavedBindings {
    /// Its name in the store.
    static constexpr std::string_view kFile = "Bindings.xml";
    /// The newest `Version` that can be read.
    static constexpr unsigned kVersion = 1;

    /// The changes, by the map's name and the player's number.
    std::map<std::pair<std::string, int>, std::vector<BindingChange>> changes;
    /// Whether the whole file was read, so that saving `text()` over it loses nothing.
    bool isWhole = true;

    /// Reads what it can. A player's file must not stop the game, so every fault is a warning.
    [[nodiscard]] static SavedBindings load(const Source& source, Diagnostics& diagnostics);
    /// The text that `load` reads back.
    [[nodiscard]] std::string text() const;
};

} // namespace weft
