#pragma once

#include <weft/input/device_event.hpp>
#include <weft/text/encoding.hpp>

#include <cstdint>
#include <vector>

namespace weft {

/// A device event, and the step in which it acts.
struct TimedEvent {
    std::uint64_t step = 0;
    DeviceEvent event;
};

/// Reads device events from the text that `weft run --input` takes, ordered by step. Reports every faulty line.
[[nodiscard]] std::vector<TimedEvent> parseInputScript(const Source& source, Diagnostics& diagnostics);

} // namespace weft
