#pragma once

#include <weft/config/config.hpp>
#include <weft/testing/errors.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

/// The settings of a game in `/game`, whose files exist only in memory.
class Settings : public ::testing::Test {
protected:
    void add(std::string_view text, const std::string& file = "/game/Config.ini") {
        config.addFile({text, file}, diagnostics);
    }

    [[nodiscard]] std::vector<std::string> texts(std::string_view name) const {
        std::vector<std::string> found;
        for (const Setting& setting : config.list(name)) {
            found.push_back(setting.text);
        }
        return found;
    }

    [[nodiscard]] std::string faultIn(std::string_view name) const {
        return errorOf([&] { return config.get(name); });
    }

    std::string validated() {
        config.validate(diagnostics);
        return diagnostics.text();
    }

    Config config{"/game"};
    Diagnostics diagnostics;
};

} // namespace weft::testing
