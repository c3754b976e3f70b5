#pragma once

#include <weft/assets/assets.hpp>
#include <weft/check/incremental_check.hpp>

#include <chrono>

namespace weft::inspector {

/// A second library over a running game's web. What it loads is read from disk, and neither the run nor a recording
/// sees it. Destroy it and its data before a plugin is unloaded.
[[nodiscard]] AssetLibrary openPrivateLibrary(const AssetWeb& web, const Registry& registry, Diagnostics& diagnostics);

/// Runs `weft check` on the files of a running game as they are on disk now, a little in each frame.
class LiveCheck {
public:
    LiveCheck(const Context& context, const Assets& assets) : context_(context), assets_(assets), web_(assets.web()) {}

    /// Works for about `budget`. Call it in each frame that shows the results, with the frame's number. The check
    /// starts again when assets have changed, or after a frame with no call.
    void advance(int frame, std::chrono::milliseconds budget = std::chrono::milliseconds(8));
    /// Drops the check in progress, with all that it has loaded, and starts another at the next `advance`. Call it
    /// before a plugin is unloaded. The last results stay until the new ones are complete.
    void restart();

    /// The web that is checked. Pointers into it last until `revision` changes.
    [[nodiscard]] const AssetWeb& web() const { return web_; }
    /// How many checks have been started.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] bool isDone() const { return !pass_ && !isDue_; }
    /// How far the check in progress has come, from 0 to 1.
    [[nodiscard]] float progress() const { return pass_ ? pass_->check.progress() : 0; }
    /// The results of the last complete check.
    [[nodiscard]] const std::vector<Diagnostic>& faults() const { return faults_; }
    [[nodiscard]] const ReferenceGraph& references() const { return references_; }

private:
    struct Pass {
        Pass(const Context& context, const AssetWeb& web);

        Diagnostics diagnostics;
        AssetLibrary library;
        detail::IncrementalCheck check;
    };

    const Context& context_;
    const Assets& assets_;
    AssetWeb web_;
    std::unique_ptr<Pass> pass_;
    std::vector<Diagnostic> faults_;
    ReferenceGraph references_;
    std::uint64_t revision_ = 0;
    bool isDue_ = true;
    int lastFrame_ = 0;
    /// The revision of the game's library, and the number of the run's diagnostics, at the last `advance`.
    std::pair<std::uint64_t, std::size_t> seen_;
};

} // namespace weft::inspector
