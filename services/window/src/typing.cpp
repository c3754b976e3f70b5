#include "typing.hpp"

#include <weft/core/files.hpp>
#include <weft/core/utf8.hpp>

#include <array>
#include <utility>

namespace weft::window {

void Typing::loadSequences() {
    const std::unique_ptr<xkb_context, decltype(&xkb_context_unref)> context(
        xkb_context_new(XKB_CONTEXT_NO_DEFAULT_INCLUDES), xkb_context_unref);
    if (!context) {
        return;
    }
    // It would print each locale that has no table.
    xkb_context_set_log_level(context.get(), XKB_LOG_LEVEL_CRITICAL);
    for (const std::string& locale : {environmentVariable("LC_ALL"), environmentVariable("LC_CTYPE"),
                                      environmentVariable("LANG"), std::string("en_US.UTF-8")}) {
        xkb_compose_table* table = locale.empty() ? nullptr
                                                  : xkb_compose_table_new_from_locale(context.get(), locale.c_str(),
                                                                                      XKB_COMPOSE_COMPILE_NO_FLAGS);
        if (table != nullptr) {
            sequence_.reset(xkb_compose_state_new(table, XKB_COMPOSE_STATE_NO_FLAGS));
            xkb_compose_table_unref(table);
            return;
        }
    }
}

std::string Typing::press(xkb_keysym_t symbol) {
    // The table is large, and most players never need it. The Arabic layout's lam-alef is a sequence of one key.
    const char32_t character = xkb_keysym_to_utf32(symbol);
    const bool isDead = symbol >= XKB_KEY_dead_grave && symbol <= XKB_KEY_dead_longsolidusoverlay;
    if ((isDead || symbol == XKB_KEY_Multi_key || character > 0x7F) && !std::exchange(isLoaded_, true)) {
        loadSequences();
    }
    if (sequence_ && xkb_compose_state_feed(sequence_.get(), symbol) == XKB_COMPOSE_FEED_ACCEPTED &&
        xkb_compose_state_get_status(sequence_.get()) != XKB_COMPOSE_NOTHING) {
        // It stays empty unless the sequence is complete.
        std::array<char, 256> composed{};
        xkb_compose_state_get_utf8(sequence_.get(), composed.data(), composed.size());
        return composed.data();
    }
    std::string text;
    if (character >= ' ' && character != 0x7F) {
        appendCharacter(text, character);
    }
    return text;
}

void Typing::cancel() {
    if (sequence_) {
        xkb_compose_state_reset(sequence_.get());
    }
}

} // namespace weft::window
