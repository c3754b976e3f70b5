// Tiled's JSON says what its XML does, in another shape. It is given that shape here, so that one reader serves both.
#pragma once

#include <weft/text/json_reader.hpp>
#include <weft/text/xml.hpp>

namespace weft::tiled {

/// The attribute that marks a property whose type was not written, as for the members of a class.
inline constexpr std::string_view kGuessedMark = "weft:guessed";

/// Whether a file has one of the extensions of Tiled's JSON.
[[nodiscard]] bool isJsonFile(const std::string& file);

/// A `map`, `tileset` or `template` as the element of that name, each part with its line. What is unknown keeps its
/// name, for the reader to report. Reports an error and gives nothing if the file is malformed or of another kind.
[[nodiscard]] std::optional<XmlElement> parseTiledJson(const Source& source, std::string_view name,
                                                       Diagnostics& diagnostics);

/// A list of properties as `<properties>`. Throws if it is no such list.
[[nodiscard]] XmlElement propertiesElement(const JsonValue& list, const std::string& file);

} // namespace weft::tiled
