#pragma once

#include <functional>
#include <string>

namespace weft {

struct Edit;

/// How a program follows a run from between its steps, as a recorder or a replay does. Each function may be empty.
struct RunHooks {
    /// Called before each step. It may apply edits and reload plugins.
    std::function<void()> beforeStep;
    /// Called after each step, when the step count has advanced.
    std::function<void()> afterStep;
    /// Called before an edit is applied.
    std::function<void(const Edit&)> beforeEdit;
    /// Called with a plugin's name before it is unloaded, or before a reload stops its services.
    std::function<void(const std::string&)> beforeUnload;
    /// Whether queued edits are dropped, since the program applies recorded ones.
    bool isReplay = false;
    /// Whether a game that quits in a step is kept going. A status other than 0 is then an error.
    bool outlastsQuit = false;
};

} // namespace weft
