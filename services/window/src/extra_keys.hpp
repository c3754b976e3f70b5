#pragma once

#include <weft/input/device_event.hpp>

#include <memory>
#include <vector>

namespace weft::window {

/// The keys for which SFML has no code, such as Caps Lock. They are read through a second connection to the X server.
class ExtraKeys {
public:
    /// Listens to an X window, which must outlive this.
    explicit ExtraKeys(unsigned long window);
    ExtraKeys(const ExtraKeys&) = delete;
    ExtraKeys& operator=(const ExtraKeys&) = delete;
    ~ExtraKeys();

    /// Adds what has happened since the last call.
    void read(std::vector<DeviceEvent>& events);

private:
    struct Connection;
    std::unique_ptr<Connection> connection_;
};

} // namespace weft::window
