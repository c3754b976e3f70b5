// The limits of text files. What is read takes many times the room of its text, so the parts are counted as well as the
// bytes.
#pragma once

#include <cstddef>

namespace weft {

/// The largest text file of any format.
inline constexpr std::size_t kMaxTextBytes = std::size_t{128} << 20U;
/// The lines of a text file of any format.
inline constexpr std::size_t kMaxTextLines = 4'000'000;
/// The lines of an INI file.
inline constexpr std::size_t kMaxIniLines = 100'000;
/// The name of a section or a key in an INI file, which must fit into inih's line buffer.
inline constexpr std::size_t kMaxIniNameBytes = 190;
/// The elements of an XML file, where a comment counts as one.
inline constexpr std::size_t kMaxXmlElements = 2'000'000;
/// The attributes of an XML file.
inline constexpr std::size_t kMaxXmlAttributes = 4'000'000;
/// The attributes of one element.
inline constexpr std::size_t kMaxElementAttributes = 256;
/// An attribute of any name but `value`. Many are lists, which are split before their items are counted.
inline constexpr std::size_t kMaxAttributeBytes = std::size_t{1} << 20U;
/// The values of a JSON file.
inline constexpr std::size_t kMaxJsonValues = 2'000'000;

} // namespace weft
