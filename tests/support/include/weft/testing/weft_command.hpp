// Runs the `weft` program that was built, and reads what it prints.
#pragma once

#include <weft/core/names.hpp>
#include <weft/testing/process.hpp>

#include <nlohmann/json.hpp>

namespace weft::testing {

using Json = nlohmann::json;

/// `weft` with these arguments, cut off from the display, the plugins and the player's files of whoever runs the tests.
inline Command weftCommand(const std::string& folder, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), WEFT_BINARY_FOLDER "/bin/weft");
    return {arguments, folder, {"DISPLAY", "WEFT_PLUGINS_PATH", "XDG_DATA_HOME=" + folder + "/.player"}};
}

/// Runs that to its end, in a folder.
inline Outcome runWeft(const std::string& folder, std::vector<std::string> arguments) {
    return run(weftCommand(folder, std::move(arguments)));
}

/// Each line of a trace or a state.
inline std::vector<Json> jsonLines(const std::string& text) {
    std::vector<Json> lines;
    for (const std::string_view line : split(text, "\n")) {
        lines.push_back(Json::parse(line));
    }
    return lines;
}

/// The properties of the entity with this name in a state; null if there is none.
inline Json propertiesIn(const Json& state, const std::string& name) {
    for (const Json& entity : state.at("entities")) {
        if (entity.at("name") == name) {
            return entity.at("properties");
        }
    }
    return nullptr;
}

} // namespace weft::testing
