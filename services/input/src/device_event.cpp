#include <weft/core/diagnostics.hpp>
#include <weft/core/value_range.hpp>
#include <weft/input/device_event.hpp>

#include <fmt/core.h>

namespace weft {

void DeviceEvent::validate() const {
    const bool hasPad = type == Type::Plug || type == Type::Unplug || (type == Type::Change && control.isOnPad());
    if (hasPad && (pad < 1 || pad > kMaxPads)) {
        throw Error(fmt::format("a device event has pad {}", pad), fmt::format("pads count from 1 to {}", kMaxPads));
    }
    if (!isCoordinate(value) || !isInRange(position)) {
        throw Error("a device event has a value that is not finite, or is more than 1e9 from 0");
    }
    if (type == Type::Change && (control.isWheel() || control.isMotion())) {
        throw Error(fmt::format("a device event cannot set {}", control.name()), "send a Wheel or a Move event");
    }
}

} // namespace weft
