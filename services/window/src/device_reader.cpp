#include "device_reader.hpp"

#include "keyboard_and_mouse.hpp"

namespace weft::window {

DeviceReader::DeviceReader(Context& context, Input& input)
    : input_(input), pads_(context.config().get<float>("Input.PadNoise"), context.diagnostics()) {}

void DeviceReader::attach(const sf::Window& window) {
    // The old window's keys will never be seen to come up.
    if (extraKeys_) {
        add({.type = DeviceEvent::Type::Blur});
        add({.type = DeviceEvent::Type::Focus});
    }
    extraKeys_.emplace(window.getSystemHandle());
}

void DeviceReader::take(const sf::Event& event, const Letterbox& box) {
    if (std::optional<DeviceEvent> translated = translate(event, box)) {
        add(std::move(*translated));
    }
}

void DeviceReader::add(DeviceEvent event) {
    const DeviceEvent::Type type = events_.emplace_back(std::move(event)).type;
    if (type == DeviceEvent::Type::Blur || type == DeviceEvent::Type::Focus) {
        pads_.setFocus(type == DeviceEvent::Type::Focus, events_);
    }
}

void DeviceReader::finishFrame() {
    if (extraKeys_) {
        extraKeys_->read(events_);
    }
    pads_.read(events_);
    // While a script plays, it is the only input, so that the run is the same as a headless one.
    if (!input_.isPlaying()) {
        for (DeviceEvent& event : events_) {
            input_.push(std::move(event));
        }
    }
    events_.clear();
}

} // namespace weft::window
