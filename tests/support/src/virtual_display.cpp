#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/testing/virtual_display.hpp>

#include <algorithm>

namespace weft::testing {

VirtualDisplay::VirtualDisplay()
    : server_({{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"}}) {
    if (!eventually([this] { return server_.out().ends_with('\n'); })) {
        throw Error("Xvfb did not start: " + server_.err());
    }
    name_ = ':' + std::string(trim(server_.out()));
    manager_.emplace(
        on({{"openbox", "--sm-disable"}, "", {"XDG_CACHE_HOME=" + home_.path(), "XDG_CONFIG_HOME=" + home_.path()}}));
    // Openbox names itself before it serves requests, and may miss a window that is opened in between.
    const auto isServing = [this] {
        run({"wmctrl", "-n", "7"});
        return run({"xdotool", "get_num_desktops"}) == "7";
    };
    if (!eventually(isServing)) {
        throw Error("openbox did not start: " + manager_->err());
    }
}

const VirtualDisplay& VirtualDisplay::forThisProcess() {
    static const VirtualDisplay kDisplay;
    return kDisplay;
}

Command VirtualDisplay::on(Command command) const {
    command.environment.push_back("DISPLAY=" + name_);
    return command;
}

std::string VirtualDisplay::run(std::vector<std::string> arguments) const {
    // With newer keymaps, xdotool holds Alt for a function key that it is given by name, but not by its key code.
    constexpr int kCodeOfF1 = 67;
    for (int number = 1; number <= 10 && arguments.front() == "xdotool"; ++number) {
        std::ranges::replace(arguments, 'F' + std::to_string(number), std::to_string(kCodeOfF1 + number - 1));
    }
    return std::string(trim(testing::run(on({arguments})).out));
}

std::string VirtualDisplay::focus(const std::string& title) const {
    std::string id;
    const auto hasFocus = [&] {
        id = run({"xdotool", "search", "--onlyvisible", "--limit", "1", "--name", title});
        run({"xdotool", "windowactivate", id});
        return !id.empty() && run({"xdotool", "getwindowfocus"}) == id;
    };
    if (!eventually(hasFocus)) {
        throw Error("no window called " + title + " took the focus");
    }
    return id;
}

} // namespace weft::testing
