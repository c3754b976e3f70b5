#include "action_element.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// In the order of Binding::Kind.
const std::vector<std::vector<std::string>> kSemantics{
    {"Semantic"}, {"SemanticUp", "SemanticDown", "SemanticLeft", "SemanticRight"}, {"SemanticX", "SemanticY"}};
constexpr float kLongestHold = 3600;
constexpr int kMostTaps = 10;
constexpr float kLargestScale = 1e6F;

std::optional<std::size_t> findWord(XmlReader& element, std::string_view attribute, std::string_view word,
                                    const std::vector<std::string>& words) {
    const auto found = std::ranges::find_if(words, [word](const std::string& each) { return sameName(each, word); });
    if (found == words.end()) {
        element.diagnostics().error(element.where(attribute), fmt::format("{} cannot be {}", attribute, word),
                                    suggest(word, words));
        return std::nullopt;
    }
    return static_cast<std::size_t>(found - words.begin());
}

template <class T>
void readWithin(XmlReader& element, std::string_view attribute, T& value, T lowest, T highest) {
    value = element.get<T>(attribute).value_or(value);
    if (value < lowest || value > highest) {
        element.diagnostics().error(element.where(attribute),
                                    fmt::format("{} must be from {} to {}, not {}", attribute, lowest, highest, value));
    }
}

void readControls(XmlReader& element, Binding& binding) {
    for (const std::string& attribute : kSemantics[static_cast<std::size_t>(binding.kind)]) {
        const std::string name = element.require(attribute);
        if (const auto control = Control::find(name)) {
            binding.controls.push_back(*control);
        } else if (!name.empty()) {
            const bool isChord = name.find('+') != std::string::npos;
            element.diagnostics().error(element.where(attribute), fmt::format("there is no control {}", name),
                                        isChord ? "modifiers go in the attribute Modifiers"
                                                : Control::suggestFor(name));
        }
    }
}

void readRange(XmlReader& element, Binding& binding) {
    binding.minRange = element.get<float>("MinRange").value_or(binding.minRange);
    binding.maxRange = element.get<float>("MaxRange").value_or(binding.maxRange);
    if (binding.minRange > binding.maxRange) {
        element.diagnostics().error(element.where("MinRange"),
                                    "MinRange is above MaxRange, so this action can never be active");
    } else if (binding.kind == Binding::Kind::Action && !binding.controls.empty()) {
        const Control control = binding.controls.front();
        const bool reachesUp =
            binding.minRange <= 1 && (control.isButton() ? binding.maxRange >= 1 : binding.maxRange > 0);
        const bool reachesDown = control.isTwoSided() && binding.minRange < 0 && binding.maxRange >= -1;
        if (!reachesUp && !reachesDown) {
            element.diagnostics().warning(
                element.where("MinRange"),
                fmt::format("a pressed {} is never between MinRange and MaxRange", control.name()));
        }
    }
}

void readShape(XmlReader& element, Binding& binding) {
    readWithin(element, "DeadZone", binding.deadZone, 0.0F, 0.99F);
    binding.isDeadZoneAxial = readChoice(element, "DeadZoneShape", {"RADIAL", "AXIAL"}) == 1U;
    readWithin(element, "Scale", binding.scale, -kLargestScale, kLargestScale);
    const bool inverts = element.get<bool>("Invert").value_or(false);
    binding.invertsX = element.get<bool>("InvertX").value_or(inverts);
    binding.invertsY = element.get<bool>("InvertY").value_or(inverts);
}

} // namespace

std::optional<std::size_t> readChoice(XmlReader& element, std::string_view attribute,
                                      const std::vector<std::string>& words) {
    const std::string word(trim(element.get(attribute).value_or("")));
    return word.empty() ? 0 : findWord(element, attribute, word, words);
}

unsigned readBits(XmlReader& element, std::string_view attribute, const std::vector<std::string>& names,
                  unsigned fallback) {
    const std::string text = element.get(attribute).value_or("");
    unsigned bits = trim(text).empty() ? fallback : 0;
    for (const std::string_view word : split(text, "|,+ \t\n")) {
        if (const auto number = parse<std::uint32_t>(word); number && *number >> names.size() == 0) {
            bits |= *number;
        } else if (const auto place = findWord(element, attribute, word, names)) {
            bits |= 1U << *place;
        }
    }
    return bits;
}

Binding readBinding(XmlReader& element) {
    Binding binding;
    const auto kind = readChoice(element, "ActionClsID", kBindingKinds);
    if (!kind) {
        return binding;
    }
    binding.kind = static_cast<Binding::Kind>(*kind);
    readControls(element, binding);
    binding.flags = readBits(element, "Flags", kPhaseFlags, binding.flags);
    binding.modifiers = Modifiers(readBits(element, "Modifiers", {Modifiers::kNames.begin(), Modifiers::kNames.end()}));
    binding.pad = element.get<std::uint16_t>("DeviceID").value_or(0);
    if (binding.pad > kMaxPads) {
        element.diagnostics().error(
            element.where("DeviceID"),
            fmt::format("DeviceID must be 0 for any pad, or a pad's number up to {}", kMaxPads));
    }
    readRange(element, binding);
    readShape(element, binding);
    readWithin(element, "Hold", binding.hold, 0.0F, kLongestHold);
    readWithin(element, "Taps", binding.taps, 1, kMostTaps);
    readWithin(element, "TapTime", binding.tapTime, 0.0F, kLongestHold);
    element.reportUnknownAttributes(Severity::Warning);
    return binding;
}

std::string flagsText(const Binding& binding) {
    std::vector<std::string> names;
    for (std::size_t bit = 0; bit < kPhaseFlags.size(); ++bit) {
        if ((binding.flags >> bit & 1U) != 0) {
            names.push_back(kPhaseFlags[bit]);
        }
    }
    return names.empty() ? "0" : join(names, "|");
}

std::vector<XmlAttribute> optionsOf(const Binding& binding) {
    const Binding usual;
    std::vector<XmlAttribute> options;
    const auto add = [&](const char* name, auto field) {
        if (binding.*field != usual.*field) {
            options.push_back({name, fmt::format("{}", binding.*field)});
        }
    };
    add("DeviceID", &Binding::pad);
    add("MinRange", &Binding::minRange);
    add("MaxRange", &Binding::maxRange);
    add("DeadZone", &Binding::deadZone);
    if (binding.isDeadZoneAxial) {
        options.push_back({"DeadZoneShape", "AXIAL"});
    }
    add("Scale", &Binding::scale);
    add("InvertX", &Binding::invertsX);
    add("InvertY", &Binding::invertsY);
    add("Hold", &Binding::hold);
    add("Taps", &Binding::taps);
    add("TapTime", &Binding::tapTime);
    return options;
}

std::string actionElement(const Binding& binding) {
    const auto kind = static_cast<std::size_t>(binding.kind);
    std::string text = fmt::format(R"(<Action Flags="{}" ActionClsID="{}")", flagsText(binding), kBindingKinds[kind]);
    if (binding.modifiers != Modifiers()) {
        text += fmt::format(R"( Modifiers="{}")", join(binding.modifiers.names(), "|"));
    }
    for (std::size_t part = 0; part < binding.controls.size(); ++part) {
        text += fmt::format(R"( {}="{}")", kSemantics[kind].at(part), binding.controls[part].name());
    }
    for (const XmlAttribute& option : optionsOf(binding)) {
        text += fmt::format(R"( {}="{}")", option.name, option.value);
    }
    return text + " />";
}

} // namespace weft::detail
