// Xlib exits when its handler of a broken connection returns, and the OpenGL driver cannot go on with requests that
// fail. So the handlers leave by an exception, and the display is never used again.
#include "display_guard.hpp"

#include <weft/core/diagnostics.hpp>

#include <X11/Xlib.h>
#include <dlfcn.h>
#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <atomic>

namespace weft::window {
namespace {

struct DisplayLost {};

// Xlib's handlers belong to the process, and take no argument of ours.
thread_local std::string* guardedLoss = nullptr;
std::atomic<bool> wasLost = false;

[[noreturn]] void leaveXlib(const std::string& loss) {
    const bool isNews = !wasLost.exchange(true);
    if (guardedLoss != nullptr) {
        *guardedLoss = loss;
        throw DisplayLost();
    }
    // The window is being opened or closed, where nothing could catch an exception.
    if (isNews) {
        printDiagnostic({.message = loss});
    }
    _exit(1);
}

int onBrokenConnection(Display* display) {
    leaveXlib(fmt::format("the display {} was lost", DisplayString(display)));
}

int onRefusedRequest(Display* display, XErrorEvent* error) {
    std::array<char, 256> cause{};
    XGetErrorText(display, error->error_code, cause.data(), cause.size());
    leaveXlib(fmt::format("the window on the display {} was lost: {}", DisplayString(display), cause.data()));
}

/// SFML's static objects use the display as they are destroyed. That now waits for the end of the process.
void stayLoaded() {
    if (Dl_info library{}; dladdr(&wasLost, &library) != 0) {
        static_cast<void>(dlopen(library.dli_fname, RTLD_NOW | RTLD_NOLOAD | RTLD_NODELETE));
    }
}

} // namespace

DisplayGuard::DisplayGuard()
    : handlers_([broken = XSetIOErrorHandler(onBrokenConnection), refused = XSetErrorHandler(onRefusedRequest)] {
          if (wasLost) {
              stayLoaded();
          } else {
              XSetIOErrorHandler(broken);
              XSetErrorHandler(refused);
          }
      }) {}

void DisplayGuard::run(const std::function<void()>& work) {
    if (!loss_.empty()) {
        return;
    }
    const Registration guarded([outer = std::exchange(guardedLoss, &loss_)] { guardedLoss = outer; });
    try {
        work();
    } catch (...) {
        if (loss_.empty()) {
            throw;
        }
    }
}

} // namespace weft::window
