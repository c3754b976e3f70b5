#include <weft/core/diagnostics.hpp>
#include <weft/core/names.hpp>
#include <weft/testing/virtual_display.hpp>

namespace weft::testing {

VirtualDisplay::VirtualDisplay()
    : server_({{"Xvfb", "-displayfd", "1", "-noreset", "-nolisten", "tcp", "-screen", "0", "1400x900x24"}}) {
    if (!eventually([this] { return server_.out().ends_with('\n'); })) {
        throw Error("Xvfb did not start: " + server_.err());
    }
    name_ = ':' + std::string(trim(server_.out()));
    manager_.emplace(
        on({{"openbox", "--sm-disable"}, "", {"XDG_CACHE_HOME=" + home_.path(), "XDG_CONFIG_HOME=" + home_.path()}}));
    if (!eventually([this] { return run({"wmctrl", "-m"}).starts_with("Name: Openbox"); })) {
        throw Error("openbox did not start: " + manager_->err());
    }
}

Command VirtualDisplay::on(Command command) const {
    command.environment.push_back("DISPLAY=" + name_);
    return command;
}

std::string VirtualDisplay::run(const std::vector<std::string>& arguments) const {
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
