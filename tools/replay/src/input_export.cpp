// Writes a recording's device events as an `--input` script.
#include "recorded_settings.hpp"
#include "segments.hpp"

#include <weft/assets/assets.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/limits.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

std::string quotedForScript(std::string_view text) {
    std::string quoted = "\"";
    for (const char letter : text) {
        // A script has no way to write a carriage return, and no keyboard types one as text.
        const std::size_t special = std::string_view("\"\\\n\t\r").find(letter);
        quoted += special == std::string_view::npos ? std::string{letter} : std::string{'\\', "\"\\ntn"[special]};
    }
    return quoted + '"';
}

std::string layoutText(const std::vector<LayoutKey>& layout) {
    std::string text = "layout";
    for (const LayoutKey& each : layout) {
        text += fmt::format(" {} {} {}", each.place.name(), each.key ? each.key->name() : "none",
                            quotedForScript(each.label));
    }
    return text;
}

std::string onOneLine(std::string text) {
    std::ranges::replace_if(text, [](unsigned char letter) { return letter < ' '; }, ' ');
    return printable(text);
}

Config settingsOfTheGameHere() {
    Game game({.sink = nullptr});
    game.addPlugin("weft.assets", registerAssets);
    return game.config();
}

std::string scriptHeader(const std::vector<std::string>& overrides, std::uint64_t steps) {
    std::string command = fmt::format("# weft run --headless --steps {}", steps);
    for (const std::string& assignment : overrides) {
        command += assignment.starts_with("AssetWeb.Watch") ? "" : " --set " + quoteShell(assignment);
    }
    return command + " --input FILE\n";
}

/// Puts U+FFFD for each byte that is zero or not UTF-8, and notes that in `lost`. One would spoil the whole script.
std::string asText(std::string_view bytes, std::set<std::string>& lost) {
    std::string text;
    while (!bytes.empty()) {
        const char32_t character = takeCharacter(bytes).value_or(0);
        appendCharacter(text, character == 0 ? U'\uFFFD' : character);
        if (character == 0) {
            lost.emplace("bytes that are not text");
        }
    }
    return text;
}

/// For input that a script cannot hold, its name in a message; empty for any other record.
std::string_view unscriptable(const detail::Record& record) {
    if (const auto* file = std::get_if<detail::StoreFile>(&record)) {
        return file->bytes ? "the player's files" : "";
    }
    if (std::holds_alternative<detail::AssetChange>(record) || std::holds_alternative<detail::PluginChange>(record)) {
        return "reloads";
    }
    return std::holds_alternative<Edit>(record) ? "edits" : "";
}

} // namespace

std::string detail::scriptText(const DeviceEvent& event) {
    using enum DeviceEvent::Type;
    const std::string pad = event.pad == 1 ? "" : fmt::format(" pad={}", event.pad);
    switch (event.type) {
    case Move:
        return fmt::format("move {} {}", event.position.x, event.position.y);
    case Wheel:
        return fmt::format("wheel {}", event.value);
    case Text:
        return "text " + quotedForScript(event.text);
    case Blur:
        return "blur";
    case Focus:
        return "focus";
    case Plug:
        return "plug" + pad;
    case Unplug:
        return "unplug" + pad;
    case Layout:
        return layoutText(event.layout);
    case Change:
        break;
    }
    if (event.control.isAxis()) {
        const float value = std::clamp(event.value, event.control.isTwoSided() ? -1.0F : 0.0F, 1.0F);
        return fmt::format("axis {} {}{}", event.control.name(), value, pad);
    }
    return fmt::format("{} {}{}", event.value != 0 ? "down" : "up", event.control.name(), pad);
}

void Recording::writeInputScript(const std::function<void(std::string_view)>& write, Diagnostics& diagnostics,
                                 std::optional<std::uint64_t> until, const Config* game) const {
    detail::requireSteps(*this, until);
    detail::SegmentReader reader(*data_);
    std::set<std::string> lost;
    std::string lines;
    std::size_t lineCount = 1;
    std::uint64_t count = 0;
    const auto requireRoom = [&](std::size_t bytes) {
        if (bytes > kMaxTextBytes || lineCount > kMaxTextLines) {
            throw Error({path()},
                        fmt::format("its events pass the {} MB or {} lines that a script may have",
                                    kMaxTextBytes >> 20U, kMaxTextLines),
                        "take fewer steps, with --until");
        }
    };
    // The ending counts too, since it may hold the events of a step that crashed.
    for (std::uint64_t number = 0; number <= until.value_or(steps() + 1); ++number) {
        const detail::Segment segment = reader.next();
        count = segment.checksum || segment.isBegun ? number : count;
        for (const DeviceEvent& event : segment.events) {
            lines +=
                fmt::format("{} {}\n", std::max<std::uint64_t>(number, 1) - 1, asText(detail::scriptText(event), lost));
        }
        lineCount += segment.events.size();
        requireRoom(lines.size());
        for (const detail::Record& entry : segment.entries) {
            lost.emplace(unscriptable(entry));
        }
    }
    // Clean the overrides up first, so that they are restricted in the form that the command will have.
    std::vector<std::string> overrides = detail::overridesFor(data_->dependencies.setup, {});
    for (std::string& assignment : overrides) {
        assignment = onOneLine(asText(assignment, lost));
    }
    overrides = detail::restrictOverrides(std::move(overrides), game != nullptr ? *game : settingsOfTheGameHere(),
                                          path(), diagnostics);
    const std::string header = scriptHeader(overrides, count);
    requireRoom(header.size() + lines.size());
    write(header);
    write(lines);
    if (!data_->isOfThisRelease()) {
        diagnostics.note({path()}, data_->releaseMismatch(),
                         "the script has all of its input, but may lead to another run");
    }
    if (lost.erase(""); !lost.empty()) {
        diagnostics.warning({path()}, "the run also depended on what a script cannot hold: " +
                                          join(std::vector(lost.begin(), lost.end())));
    }
}

} // namespace weft
