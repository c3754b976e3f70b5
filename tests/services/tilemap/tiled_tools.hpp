#pragma once

#include <weft/testing/process.hpp>

#include <gtest/gtest.h>

namespace weft::testing {

inline constexpr const char* kTiledEditor = "/usr/bin/tiled";

/// Runs one of Tiled's programs in a folder, with no display and none of the user's settings.
inline void runTiledTool(std::vector<std::string> arguments, const std::string& folder) {
    const TemporaryFolder home;
    const Outcome outcome = run({std::move(arguments),
                                 folder,
                                 {"QT_QPA_PLATFORM=offscreen", "XDG_RUNTIME_DIR=" + home.path(), "HOME=" + home.path(),
                                  "XDG_CONFIG_HOME", "XDG_DATA_HOME"}});
    EXPECT_EQ(outcome.status, 0) << outcome.err;
}

} // namespace weft::testing
