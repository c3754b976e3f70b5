#pragma once

#include <memory>

namespace weft::testing {

/// Works the keyboard and the mouse of the display in DISPLAY. xdotool would change the layout around each key.
class FakeDevices {
public:
    FakeDevices();

    /// Presses or releases a key, by X's number of it.
    void key(unsigned keycode, bool isDown) const;
    /// The same for a button of the mouse.
    void button(unsigned number, bool isDown) const;
    /// Makes one of the keyboard's layouts the active one.
    void chooseLayout(unsigned group) const;

private:
    std::shared_ptr<void> display_;
};

} // namespace weft::testing
