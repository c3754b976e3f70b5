// What the farm plugin and the tests both know.
#pragma once

#include <weft/core/state_visitor.hpp>

#include <string>

/// The text in the library that says which edition it is and how it behaves. A test makes another build of the plugin
/// by overwriting it, in no time and with no compiler.
#define WEFT_FARM_RECIPE "the recipe of this build, padded out to leave some room"

namespace weft::testing {

/// A part of the plugin ran.
struct Sighting {
    static constexpr std::string_view kName = "Sighting";
    std::string part;
    int edition = 0;
};

/// What the plugin's asset type loads to.
struct Feed {
    static constexpr std::string_view kAssetKind = "feed";
    std::string text;
    int edition = 0;

    void describe(StateVisitor& visitor) const { visitor.field("text", text); }
};

} // namespace weft::testing
