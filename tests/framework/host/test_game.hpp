#pragma once

#include <weft/host/host.hpp>
#include <weft/testing/errors.hpp>
#include <weft/testing/scoped_variable.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <gmock/gmock.h>

namespace weft::testing {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

struct Knock {
    static constexpr std::string_view kName = "Knock";
};

/// A service that writes `+name` to a log when it has started, and `-name` when it stops.
class LoggedService final : public Service {
public:
    LoggedService(std::string name, std::string& log) : name_(std::move(name)), log_(log) { log_ += '+' + name_ + ' '; }
    LoggedService(const LoggedService&) = delete;
    LoggedService& operator=(const LoggedService&) = delete;
    ~LoggedService() override { log_ += '-' + name_ + ' '; }

private:
    std::string name_;
    std::string& log_;
};

/// A game in an empty folder of its own, which is opened, and given a host, when first asked for.
class TestGame : public ::testing::Test {
protected:
    TestGame() { folder.write("Config.ini", ""); }

    Game& game() { return game_ ? *game_ : game_.emplace(options); }
    Host& host() { return host_ ? *host_ : host_.emplace(game(), hostOptions); }
    Context& context() { return host().context(); }
    std::string report() { return game().diagnostics().text(); }
    std::string startFault() {
        return errorOf([this] { host().start(); });
    }
    void close() {
        host_.reset();
        game_.reset();
    }

    /// Adds a LoggedService, in a plugin of the same name, that calls `start` first.
    void addService(const std::string& name, const std::vector<std::string>& needs = {},
                    const std::function<void(Context&)>& start = {}) {
        const auto create = [this, name, start](Context& own, std::span<Service* const>) {
            if (start) {
                start(own);
            }
            return std::make_unique<LoggedService>(name, log);
        };
        game().addPlugin(name, [&](Registry& registry) { registry.add(ServiceType{name, {needs, create}}); });
    }

    /// A system that writes a word to the log.
    std::function<void()> logging(const std::string& word) {
        return [this, word] { log += word + ' '; };
    }

    TemporaryFolder folder;
    ScopedVariable noAutomaticPlugins{"WEFT_PLUGINS_PATH", std::nullopt};
    ScopedVariable witness{"WEFT_TEST_WITNESS", folder.path("testimony")};
    GameOptions options{.folder = folder.path(), .hostFolder = folder.path("bin"), .sink = nullptr};
    HostOptions hostOptions;
    std::string log;

private:
    std::optional<Game> game_;
    std::optional<Host> host_;
};

/// A TestGame with the means to install the plugins that were built for these tests.
class PluginGame : public TestGame {
protected:
    static std::string bytesOf(const std::string& plugin) { return readFile(WEFT_TEST_PLUGINS "/" + plugin + ".so"); }
    void install(const std::string& plugin, const std::string& path) { folder.write(path, bytesOf(plugin)); }
    std::string loadFault(const std::string& nameOrPath) {
        return errorOf([&] { game().loadPlugin(nameOrPath); });
    }
    /// What plugins have testified since the last call.
    std::string testimony() {
        std::string words = isFile(folder.path("testimony")) ? folder.read("testimony") : "";
        removeFile(folder.path("testimony"));
        return words;
    }
};

} // namespace weft::testing
