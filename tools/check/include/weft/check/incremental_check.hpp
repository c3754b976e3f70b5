#pragma once

#include <weft/check/check.hpp>

#include <memory>

namespace weft::detail {

/// The work of `checkGame`, one asset at a time, so that the inspector can spread it over frames. It changes nothing
/// but `assets` and `diagnostics`. It holds data that plugins made, so destroy it before any plugin is unloaded.
class IncrementalCheck {
public:
    /// The arguments must outlive the check, and `assets` must not be refreshed while it runs.
    IncrementalCheck(const Registry& registry, const Config& config, AssetLibrary& assets, Diagnostics& diagnostics);
    ~IncrementalCheck();

    /// Checks the settings, or the next asset, or last of all the game as a whole, and then gives the result. Do not
    /// call it after that.
    [[nodiscard]] std::optional<CheckResult> advance();
    /// The share of the calls to `advance` that have been made, from 0 to 1.
    [[nodiscard]] float progress() const;

private:
    /// Keeps the module's private headers, and those of the world, out of this one.
    class State;
    std::unique_ptr<State> state_;
};

} // namespace weft::detail
