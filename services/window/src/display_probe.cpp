#include "display_probe.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>

#include <X11/Xlib.h>

namespace weft::window {

Registration requireDisplay() {
    const std::string name = environmentVariable("DISPLAY");
    Display* display = name.empty() ? nullptr : XOpenDisplay(nullptr);
    if (display == nullptr) {
        throw Error(name.empty() ? "there is no display" : "the display " + name + " cannot be opened",
                    "use --headless to run with no window");
    }
    Registration connection([display] { XCloseDisplay(display); });
    if (int unused = 0; XQueryExtension(display, "GLX", &unused, &unused, &unused) == 0) {
        throw Error("the display " + name + " has no OpenGL", "use --headless to run with no window");
    }
    return connection;
}

} // namespace weft::window
