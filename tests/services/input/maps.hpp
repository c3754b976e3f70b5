// Short ways to write action maps and scripts in a test.
#pragma once

#include <weft/input/action_map.hpp>
#include <weft/input/input_script.hpp>
#include <weft/input/messages.hpp>

#include <fmt/core.h>

#include <string>

namespace weft::testing {

/// An event as Gamebryo's tool writes it, with the space before the first MinRange missing.
inline const std::string kDropEvent = R"(
    <Event EventName="HELLOWORLD_ACTION_DROP" EventCategory="0xC000000007765433" EventFlags="RETURN_MAGNITUDE">
      <ActionsList>
        <Action Flags="ON_ACTIVATE" DeviceID="0" Modifiers="0" ActionClsID="ACTION" Semantic="KEY_M"MinRange="-1.000000" MaxRange="1.000000" />
        <Action Flags="ON_ACTIVATE" DeviceID="0" Modifiers="0" ActionClsID="ACTION" Semantic="GP_BUTTON_RDOWN" MinRange="-1.000000" MaxRange="1.000000" />
      </ActionsList>
    </Event>
)";

/// An `<Action>` on one control, which posts its activation and deactivation.
inline std::string on(std::string_view control, std::string_view more = "") {
    return fmt::format(R"(<Action Flags="3" Semantic="{}" {}/>)", control, more);
}

/// A d-pad on W, S, A and D.
inline std::string wasd(std::string_view more = "") {
    return fmt::format(R"(<Action Flags="3" ActionClsID="DPAD" SemanticUp="KEY_W" SemanticDown="KEY_S")"
                       R"( SemanticLeft="KEY_A" SemanticRight="KEY_D" {}/>)",
                       more);
}

/// The left stick.
inline std::string leftStick(std::string_view more = "") {
    return fmt::format(
        R"(<Action Flags="3" ActionClsID="STICK" SemanticX="GP_AXIS_LEFT_X" SemanticY="GP_AXIS_LEFT_Y" {}/>)", more);
}

/// `+`, `=` or `-`.
inline char signOf(ActionPhase phase) {
    const char ending = phase == ActionPhase::Hold ? '=' : '-';
    return phase == ActionPhase::Activate ? '+' : ending;
}

/// An `<Event>`.
inline std::string event(std::string_view name, std::string_view actions) {
    return fmt::format(R"(<Event EventName="{}">{}</Event>)", name, actions);
}

/// A whole file.
inline std::string mapText(std::string_view events, std::string_view attributes = "") {
    return fmt::format("<ActionMap {}>{}</ActionMap>", attributes, events);
}

/// The map in a file that must load without a word.
inline ActionMap loaded(std::string_view bytes) {
    Diagnostics diagnostics;
    const auto map = ActionMap::load({bytes, "test.actionmap"}, diagnostics);
    if (!map || !diagnostics.all().empty()) {
        throw Error(diagnostics.text());
    }
    return *map;
}

/// The events of a script that must be free of faults.
inline std::vector<TimedEvent> scripted(std::string_view bytes) {
    Diagnostics diagnostics;
    auto script = parseInputScript({bytes, "test.input"}, diagnostics);
    if (!diagnostics.all().empty()) {
        throw Error(diagnostics.text());
    }
    return script;
}

/// ASCII `text` with each line end replaced.
inline std::string withLineEnds(std::string_view text, std::string_view lineEnd) {
    std::string changed;
    for (const char& letter : text) {
        changed += letter == '\n' ? lineEnd : std::string_view(&letter, 1);
    }
    return changed;
}

/// Latin-1 `text` as UTF-16 with a byte-order mark.
inline std::string asUtf16(std::string_view text, bool isBigEndian = false) {
    std::string bytes = isBigEndian ? "\xFE\xFF" : "\xFF\xFE";
    for (const char letter : text) {
        bytes += isBigEndian ? std::string{'\0', letter} : std::string{letter, '\0'};
    }
    return bytes;
}

} // namespace weft::testing
