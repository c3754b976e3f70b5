#include "fake_devices.hpp"

#include <X11/XKBlib.h>
#include <X11/extensions/XTest.h>

#include <stdexcept>

namespace weft::testing {

FakeDevices::FakeDevices() {
    Display* display = XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw std::runtime_error("the test's display cannot be opened");
    }
    display_ = std::shared_ptr<Display>(display, XCloseDisplay);
    XSynchronize(display, True);
}

void FakeDevices::key(unsigned keycode, bool isDown) const {
    XTestFakeKeyEvent(static_cast<Display*>(display_.get()), keycode, isDown ? True : False, CurrentTime);
}

void FakeDevices::button(unsigned number, bool isDown) const {
    XTestFakeButtonEvent(static_cast<Display*>(display_.get()), number, isDown ? True : False, CurrentTime);
}

void FakeDevices::chooseLayout(unsigned group) const {
    XkbLockGroup(static_cast<Display*>(display_.get()), XkbUseCoreKbd, group);
}

} // namespace weft::testing
