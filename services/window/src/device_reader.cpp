#include "device_reader.hpp"

#include "legible_labels.hpp"

namespace weft::window {

DeviceReader::DeviceReader(Context& context, Input& input, Assets& assets)
    : input_(input), pads_(context.config().get<float>("Input.PadNoise"), context.diagnostics()) {
    if (const Setting font = context.config().setting("Window.KeyFont"); !font.text.empty()) {
        keyFont_ = assets.load<Font>(font.text, font.where);
    }
}

void DeviceReader::attach(sf::WindowHandle window) {
    // The old window's keys will never be seen to come up.
    if (keyboardAndMouse_) {
        events_.push_back({.type = DeviceEvent::Type::Blur});
        events_.push_back({.type = DeviceEvent::Type::Focus});
    }
    keyboardAndMouse_.emplace(window);
}

void DeviceReader::read(const Letterbox& box, WindowTool* tool) {
    if (keyboardAndMouse_) {
        keyboardAndMouse_->read(events_);
    }
    std::vector<DeviceEvent> passed = std::exchange(events_, {});
    if (tool != nullptr) {
        passed = tool->filter(std::move(passed));
    }
    std::vector<DeviceEvent> all;
    for (DeviceEvent& event : passed) {
        const DeviceEvent::Type type = event.type;
        if (type == DeviceEvent::Type::Move) {
            event.position = box.toView(event.position);
        }
        all.push_back(std::move(event));
        if (type == DeviceEvent::Type::Blur || type == DeviceEvent::Type::Focus) {
            pads_.setFocus(type == DeviceEvent::Type::Focus, all);
        }
    }
    pads_.read(all);
    deliver(std::move(all));
}

void DeviceReader::deliver(std::vector<DeviceEvent> events) {
    // While a script plays, it is the only input, so that the run is the same as a headless one.
    const bool isPlaying = input_.isPlaying();
    if (std::exchange(isLayoutDue_, isPlaying) && !isPlaying && layout_ != input_.layout()) {
        input_.push(layout_.event());
    }
    for (DeviceEvent& event : events) {
        if (event.type == DeviceEvent::Type::Layout) {
            KeyboardLayout next =
                withLegibleLabels(KeyboardLayout(event.layout), keyFont_ ? *keyFont_ : Font::builtIn());
            if (std::exchange(layout_, std::move(next)) == layout_) {
                continue;
            }
            event = layout_.event();
        }
        if (!isPlaying) {
            input_.push(std::move(event));
        }
    }
}

} // namespace weft::window
