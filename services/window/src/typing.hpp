#pragma once

#include <xkbcommon/xkbcommon-compose.h>

#include <memory>
#include <string>

namespace weft::window {

/// Turns the symbols of pressed keys into text, through dead keys and the Compose key.
class Typing {
public:
    /// What a press types, in UTF-8. Backspace, Return and their like are keys, and type nothing.
    [[nodiscard]] std::string press(xkb_keysym_t symbol);
    /// Drops a sequence that was begun.
    void cancel();

private:
    void loadSequences();

    bool isLoaded_ = false;
    /// Null until a sequence begins, and where the system has no table of them.
    std::unique_ptr<xkb_compose_state, decltype(&xkb_compose_state_unref)> sequence_{nullptr, xkb_compose_state_unref};
};

} // namespace weft::window
