// An `<Action>` element to and from a Binding, and the lists of words that action maps use.
#pragma once

#include <weft/input/binding.hpp>
#include <weft/text/xml.hpp>
#include <weft/text/xml_writer.hpp>

namespace weft::detail {

/// The words of `ActionClsID`, in the order of Binding::Kind.
inline const std::vector<std::string> kBindingKinds{"ACTION", "DPAD", "STICK"};
/// The words of `Consume`, in the order of that enum.
inline const std::vector<std::string> kConsumeModes{"NONE", "BOUND", "ALL"};
/// The words of `Flags`. A word's index is its bit.
inline const std::vector<std::string> kPhaseFlags{"ON_ACTIVATE", "ON_DEACTIVATE", "CONTINUOUS"};

/// The index in `words` of an attribute's value; 0 if it is absent. Reports any other value, and gives nothing.
[[nodiscard]] std::optional<std::size_t> readChoice(XmlReader& element, std::string_view attribute,
                                                    const std::vector<std::string>& words);

/// The bits of an attribute that holds names or numbers, joined by `|`, commas or spaces.
[[nodiscard]] unsigned readBits(XmlReader& element, std::string_view attribute, const std::vector<std::string>& names,
                                unsigned fallback = 0);

/// Reads an element, and reports its faults.
[[nodiscard]] Binding readBinding(XmlReader& element);

/// The `Flags` of a binding, as names joined by `|`.
[[nodiscard]] std::string flagsText(const Binding& binding);

/// The optional attributes in which a binding differs from the defaults.
[[nodiscard]] std::vector<XmlAttribute> optionsOf(const Binding& binding);

/// Writes the element that reads back as `binding`.
void writeBinding(const Binding& binding, XmlWriter& xml);

} // namespace weft::detail
