#include <weft/core/diagnostics.hpp>
#include <weft/input/device_event.hpp>

#include <fmt/core.h>

#include <cmath>

namespace weft {

void DeviceEvent::validate() const {
    const bool hasPad = type == Type::Plug || type == Type::Unplug || (type == Type::Change && control.isOnPad());
    if (hasPad && (pad < 1 || pad > kMaxPads)) {
        throw Error(fmt::format("a device event has pad {}", pad), fmt::format("pads count from 1 to {}", kMaxPads));
    }
    if (!std::isfinite(value) || !std::isfinite(position.x) || !std::isfinite(position.y)) {
        throw Error("a device event has a value that is not finite");
    }
    if (type == Type::Change && (control.isWheel() || control.isMotion())) {
        throw Error(fmt::format("a device event cannot set {}", control.name()), "send a Wheel or a Move event");
    }
}

} // namespace weft
