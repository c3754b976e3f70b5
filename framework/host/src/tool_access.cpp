#include "runtime.hpp"

#include <weft/host/tool_access.hpp>

namespace weft {

LoopControl& ToolAccess::loop() const {
    return runtime_.loop;
}

void ToolAccess::queueEdit(Edit edit) const {
    const std::scoped_lock lock(runtime_.editMutex);
    runtime_.edits.push_back(std::move(edit));
}

bool ToolAccess::isReplay() const {
    return runtime_.hooks.isReplay;
}

void ToolAccess::watchPlugins() {
    if (!runtime_.pluginWatcher) {
        runtime_.pluginWatcher.emplace(runtime_.game);
    }
}

} // namespace weft
