#include <weft/core/names.hpp>
#include <weft/input/input_script.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// The words of one line. Faults are thrown, and the caller gives them their place.
class ScriptLine {
public:
    explicit ScriptLine(std::string_view text) : rest_(text) {}

    [[nodiscard]] bool isDone() const { return trim(rest_).empty() || trim(rest_).starts_with('#'); }

    /// Whether the next word starts so, in any letter case.
    [[nodiscard]] bool isAt(std::string_view start) const {
        return sameName(trim(rest_).substr(0, start.size()), start);
    }

    std::string_view word(std::string_view what) {
        if (isDone()) {
            throw Error(fmt::format("{} is missing", what));
        }
        rest_ = trim(rest_);
        const std::string_view taken =
            rest_.substr(0, std::min(rest_.find_first_of(" \t#"), rest_.find(kNoBreakSpace)));
        rest_.remove_prefix(taken.size());
        return taken;
    }

    /// Takes the next word if it is this one, in any letter case.
    bool takes(std::string_view wanted) {
        if (isDone() || !sameName(ScriptLine(*this).word(""), wanted)) {
            return false;
        }
        word("");
        return true;
    }

    template <class T>
    T number(std::string_view what) {
        const std::string_view text = word(what);
        if (const auto value = parse<T>(text)) {
            return *value;
        }
        throw Error(
            wrongValueMessage(what, std::is_integral_v<T> ? "a whole number, 0 or more" : expectedText<T>(), text));
    }

    Control control(bool isAxis) {
        const std::string_view name = word("the control");
        const auto found = Control::find(name);
        if (!found) {
            throw Error(fmt::format("there is no control {}", name), Control::suggestFor(name));
        }
        if (found->isWheel() || found->isMotion()) {
            throw Error(fmt::format("{} is not set by itself", name),
                        found->isWheel() ? "use wheel N" : "use move X Y");
        }
        if (found->isAxis() != isAxis) {
            throw Error(fmt::format("{} is {}", name, isAxis ? "no axis" : "an axis"),
                        isAxis ? "use down and up" : "use axis, with a value");
        }
        return *found;
    }

    /// Text in double quotes, where a backslash escapes a quote, a backslash, `n` or `t`.
    std::string quoted() {
        rest_ = trim(rest_);
        std::string text;
        for (std::size_t at = 1; rest_.starts_with('"') && at < rest_.size(); ++at) {
            if (rest_[at] == '"') {
                rest_.remove_prefix(at + 1);
                return text;
            }
            const std::size_t escape = rest_[at] == '\\' && at + 1 < rest_.size()
                                           ? std::string_view("\"\\nt").find(rest_[at + 1])
                                           : std::string_view::npos;
            text += escape == std::string_view::npos ? rest_[at] : "\"\\\n\t"[escape];
            at += escape == std::string_view::npos ? 0 : 1;
        }
        throw Error("the text must stand in double quotes");
    }

    /// `pad=N`, or 1 if the line has ended.
    int pad() {
        if (isDone()) {
            return 1;
        }
        std::string text;
        while (!isDone()) {
            text.append(text.empty() ? "" : " ").append(word(""));
        }
        const auto sides = split(text, "=");
        const auto number = parse<std::int32_t>(sides.size() == 2 && sameName(sides[0], "pad") ? sides[1] : text);
        if (!number || *number < 1 || *number > kMaxPads) {
            throw Error(wrongValueMessage("the pad", fmt::format("pad=1 to pad={}", kMaxPads), text));
        }
        return *number;
    }

private:
    static constexpr std::string_view kNoBreakSpace = "\xC2\xA0";

    std::string_view rest_;
};

DeviceEvent readChange(ScriptLine& line, std::string_view verb) {
    DeviceEvent event{.control = line.control(verb == "axis"), .value = verb == "down" ? 1.0F : 0.0F};
    if (verb == "axis") {
        event.value = line.number<float>("the axis's value");
        if (const float lowest = event.control.isTwoSided() ? -1 : 0; event.value < lowest || event.value > 1) {
            throw Error(fmt::format("{} goes from {} to 1, not to {}", lowest < 0 ? "an axis" : "a trigger", lowest,
                                    event.value));
        }
    }
    event.pad = event.control.isOnPad() ? line.pad() : 1;
    return event;
}

/// A layout's name, if any, and then places. Each is followed by its key or `none`, by its label, or by both.
DeviceEvent readLayout(ScriptLine& line) {
    const bool isNamed = !line.isDone() && !line.isAt("PLACE_") && !line.isAt("KEY_");
    const KeyboardLayout& base = isNamed ? KeyboardLayout::named(line.word("")) : KeyboardLayout::us();
    std::vector<LayoutKey> keys = base.differences();
    while (!line.isDone()) {
        const Control place = line.control(false);
        if (!place.isPlace() || !(line.isAt("KEY_") || line.isAt("none") || line.isAt("\""))) {
            throw Error(fmt::format("{} is no place with a key or a label after it", place.name()),
                        R"(write PLACE_W KEY_Z, or PLACE_W "Ц")");
        }
        LayoutKey entry{place, base.keyAt(place), base.label(place)};
        if (line.takes("none")) {
            entry.key.reset();
        } else if (!line.isAt("\"")) {
            entry.key = line.control(false);
            entry.label = entry.key->label();
        }
        entry.label = line.isAt("\"") ? line.quoted() : entry.label;
        keys.push_back(std::move(entry));
    }
    return KeyboardLayout(keys).event();
}

DeviceEvent readDeviceEvent(ScriptLine& line) {
    using Type = DeviceEvent::Type;
    const std::string verb = foldCase(line.word("the event"));
    if (verb == "down" || verb == "up" || verb == "axis") {
        return readChange(line, verb);
    }
    if (verb == "blur" || verb == "focus") {
        return {.type = verb == "blur" ? Type::Blur : Type::Focus};
    }
    if (verb == "plug" || verb == "unplug") {
        return {.type = verb == "plug" ? Type::Plug : Type::Unplug, .pad = line.pad()};
    }
    if (verb == "move") {
        const auto x = line.number<float>("x");
        return {.type = Type::Move, .position = {x, line.number<float>("y")}};
    }
    if (verb == "wheel") {
        return {.type = Type::Wheel, .value = line.number<float>("the number of notches")};
    }
    if (verb == "layout") {
        return readLayout(line);
    }
    if (verb == "text") {
        return {.type = Type::Text, .text = line.quoted()};
    }
    throw Error(
        fmt::format("there is no event {}", verb),
        suggest(verb, {"down", "up", "axis", "blur", "focus", "plug", "unplug", "move", "wheel", "text", "layout"}));
}

} // namespace

std::vector<TimedEvent> parseInputScript(const Source& source, Diagnostics& diagnostics) {
    const std::string text = decodeText(source, diagnostics).value_or("");
    std::vector<TimedEvent> script;
    std::string_view rest = text;
    const std::size_t errorsBefore = diagnostics.errorCount();
    for (int number = 1; !rest.empty() && diagnostics.errorCount() - errorsBefore <= Diagnostics::kMaxKept; ++number) {
        ScriptLine line(takeLine(rest));
        try {
            if (!line.isDone()) {
                const auto step = line.number<std::uint64_t>("the step");
                DeviceEvent event = readDeviceEvent(line);
                event.validate();
                script.push_back({step, std::move(event)});
            }
            if (!line.isDone()) {
                throw Error(fmt::format("\"{}\" means nothing after this event", line.word("")),
                            "a comment starts with #");
            }
        } catch (const Error& error) {
            diagnostics.error({source.file, number}, error.diagnostic().message, error.diagnostic().hint);
        }
    }
    std::ranges::stable_sort(script, {}, &TimedEvent::step);
    return script;
}

} // namespace weft
