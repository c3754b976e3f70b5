// Edits the bytes of an `.actionmap` file. All else in it stays as it was: comments, layout, encoding and line ends.
// Each result is read back and compared with what was meant before it is given out.
#pragma once

#include <weft/input/action_map.hpp>

namespace weft {

/// A file with no events.
[[nodiscard]] std::string emptyActionMap();

/// The file with one more binding for an event, which is made if it is missing. The binding takes the `Flags` of the
/// event's first. Nothing changes if the event has those controls already. Throws if the file has an error.
[[nodiscard]] std::string withBinding(const Source& source, std::string_view event, Binding binding);

/// The file without an event's bindings that have the same `text()` as `binding`, or without all of them. The event
/// stays, since code may ask for it. Throws if the file has an error, or if there is no such event or binding.
[[nodiscard]] std::string withoutBinding(const Source& source, std::string_view event,
                                         const std::optional<Binding>& binding);

} // namespace weft
