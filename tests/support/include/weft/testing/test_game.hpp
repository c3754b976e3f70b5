#pragma once

#include <weft/host/host.hpp>
#include <weft/testing/temporary_folder.hpp>
#include <weft/world/world.hpp>

namespace weft::testing {

/// A game in a temporary folder, with assets, a world and the plugins that it is given. Write its files, then start it.
class TestGame {
public:
    using Entry = std::function<void(Registry&)>;

    explicit TestGame(std::vector<Entry> entries = {}) : plugins(std::move(entries)) {}

    /// Writes a model's file.
    void model(const std::string& name, const std::string& body) const {
        folder.write(name + ".flat", "<model name='" + name + "'>\n" + body + "</model>");
    }
    /// Writes a world's file. Its body starts on line 2.
    void level(const std::string& name, const std::string& body) const {
        folder.write(name + ".xblock", "<game><entitySet>\n" + body + "</entitySet></game>");
    }

    /// Opens the game and starts its services. The plugins are called `0`, `1` and so on.
    World& start(std::vector<std::string> settings = {}, bool isHeadless = true) {
        game.emplace(GameOptions{.folder = folder.path(), .settings = std::move(settings), .sink = {}});
        game->addPlugin("assets", registerAssets);
        game->addPlugin("world", registerWorld);
        for (std::size_t index = 0; index < plugins.size(); ++index) {
            game->addPlugin(std::to_string(index), plugins[index]);
        }
        HostOptions options{isHeadless};
        if (isTraced) {
            options.trace = [this](std::string_view record) { trace += std::string(record) + '\n'; };
        }
        host.emplace(*game, options);
        host->start();
        return service<World>();
    }

    /// Runs steps.
    void step(int count = 1) {
        for (; count > 0; --count) {
            host->step();
        }
    }
    /// Runs a step in which changed files are loaded again.
    void reload() {
        service<Assets>().refreshAtNextStep();
        step();
    }
    /// A running service.
    template <class T>
    [[nodiscard]] T& service() const {
        return host->service<T>();
    }
    /// The bus.
    [[nodiscard]] Bus& bus() const { return host->context().bus(); }
    /// Every diagnostic so far, a line each.
    [[nodiscard]] std::string faults() { return game->diagnostics().text(); }

    TemporaryFolder folder;
    bool isTraced = true;
    std::string trace;

    std::vector<Entry> plugins;
    std::optional<Game> game;
    std::optional<Host> host;
};

} // namespace weft::testing
