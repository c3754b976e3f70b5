#include <weft/core/diagnostics.hpp>
#include <weft/core/utf8.hpp>
#include <weft/core/value_range.hpp>
#include <weft/input/device_event.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {

void LayoutKey::validate() const {
    if (!place.isPlace() || (key && !key->isKey())) {
        throw Error(fmt::format("a layout cannot have {} at {}", key ? key->name() : "nothing", place.name()),
                    "it puts a key such as KEY_Z at a place such as PLACE_W");
    }
    const bool hasControlCode = std::ranges::any_of(label, [](unsigned char byte) { return byte < ' '; });
    if (label.empty() || label.size() > kMaxLabel || hasControlCode || !isUtf8(label)) {
        throw Error(fmt::format("the label of {} must be one line of text, of 1 to {} bytes", place.name(), kMaxLabel));
    }
}

void DeviceEvent::validate() const {
    for (const LayoutKey& key : layout) {
        key.validate();
    }
    if (place && !(place->isPlace() && control.isOnKeyboard())) {
        throw Error(fmt::format("a device event cannot have {} at {}", control.name(), place->name()));
    }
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
