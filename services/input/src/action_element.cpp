#include "action_element.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

/// The attributes that name the controls of each Binding::Kind.
const std::vector<std::vector<std::string>> kSemantics{
    {"Semantic"}, {"SemanticUp", "SemanticDown", "SemanticLeft", "SemanticRight"}, {"SemanticX", "SemanticY"}};
constexpr float kMaxHoldSeconds = 3600;
constexpr int kMaxTaps = 10;
constexpr float kMaxScale = 1e6F;

std::optional<std::size_t> findWord(XmlReader& element, std::string_view attribute, std::string_view word,
                                    const std::vector<std::string>& words) {
    const std::optional<std::size_t> found = indexOfName(words, word);
    if (!found) {
        element.diagnostics().error(element.where(attribute), fmt::format("{} cannot be {}", attribute, word),
                                    suggest(word, words));
    }
    return found;
}

template <class T>
void readInRange(XmlReader& element, std::string_view attribute, T& value, T lowest, T highest) {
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
    readInRange(element, "DeadZone", binding.deadZone, 0.0F, 0.99F);
    binding.isDeadZoneAxial = readChoice(element, "DeadZoneShape", {"RADIAL", "AXIAL"}) == 1U;
    readInRange(element, "Scale", binding.scale, -kMaxScale, kMaxScale);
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
        } else if (const auto index = findWord(element, attribute, word, names)) {
            bits |= 1U << *index;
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
    readInRange(element, "Hold", binding.hold, 0.0F, kMaxHoldSeconds);
    readInRange(element, "Taps", binding.taps, 1, kMaxTaps);
    readInRange(element, "TapTime", binding.tapTime, 0.0F, kMaxHoldSeconds);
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
    const Binding defaults;
    std::vector<XmlAttribute> options;
    const auto add = [&](const char* name, auto field) {
        if (binding.*field != defaults.*field) {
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

void writeBinding(const Binding& binding, XmlWriter& xml) {
    const auto kind = static_cast<std::size_t>(binding.kind);
    xml.open("Action").attribute("Flags", flagsText(binding)).attribute("ActionClsID", kBindingKinds[kind]);
    if (binding.modifiers != Modifiers()) {
        xml.attribute("Modifiers", join(binding.modifiers.names(), "|"));
    }
    for (std::size_t part = 0; part < binding.controls.size(); ++part) {
        xml.attribute(kSemantics[kind].at(part), binding.controls[part].name());
    }
    for (const XmlAttribute& option : optionsOf(binding)) {
        xml.attribute(option.name, option.value);
    }
    xml.close();
}

} // namespace weft::detail
