#pragma once

#include <weft/testing/process.hpp>

namespace weft::testing {

/// An X server of the test's own, with a window manager.
class VirtualDisplay {
public:
    /// Throws if they do not start.
    VirtualDisplay();
    /// One for the windows of the test's own process. It lasts until that exits, as SFML 3's connection to it does.
    static const VirtualDisplay& forThisProcess();

    /// A command that will use this display.
    [[nodiscard]] Command on(Command command) const;
    /// Runs a program such as xdotool on it, and gives what that prints, trimmed.
    std::string run(std::vector<std::string> arguments) const; // NOLINT(modernize-use-nodiscard)
    /// Waits for a window with this title, gives it the focus and returns its id. Throws if none comes.
    std::string focus(const std::string& title) const; // NOLINT(modernize-use-nodiscard)

private:
    TemporaryFolder home_;
    Process server_;
    std::string name_;
    std::optional<Process> manager_;
};

} // namespace weft::testing
