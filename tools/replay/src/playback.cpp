#include "recorded_assets.hpp"
#include "recorded_settings.hpp"

#include <weft/core/interrupt.hpp>
#include <weft/host/loop_control.hpp>
#include <weft/host/run_hooks.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/replay.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

GameOptions gameOptionsFor(const detail::RunSetup& recorded, GameOptions options) {
    options.settings = detail::overridesFor(recorded, options.settings);
    options.playerFolder.clear();
    options.usesDefaultPlayerFolder = false;
    return options;
}

/// One replay. The host runs as usual, and its hooks feed it each moment and check the result.
class Playback {
public:
    Playback(const Recording& recording, const ReplayOptions& options)
        : data_(recording.data()), options_(options), reader_(data_), moment_(reader_.next()), assets_(data_.originals),
          game_(gameOptionsFor(data_.sources.setup, options.game)), host_(game_, options.host) {}

    ReplayResult run() {
        if (!isCompared_) {
            say(Severity::Warning, data_.releaseMismatch(), "its input is played, and the run may go another way");
        }
        for (const std::string& obstacle : data_.obstacles) {
            say(Severity::Warning, obstacle);
        }
        try {
            start();
            // A soak takes its first step even if the game has quit as it started.
            const std::uint64_t from = std::max(options_.host.isHeadless ? 0 : options_.from, std::uint64_t{isSoak()});
            while (!isStopped_ && !interrupted() && context().step() < from) {
                host_.step();
            }
            host_.run();
            playPastQuit();
        } catch (const Error& error) {
            explainFailure(error);
            return {false, matched_};
        }
        if (!isStopped_) {
            explainEarlyEnd();
        } else if (isServiceSought_ && options_.host.isHeadless) {
            seekService();
        }
        const bool isSound = isStopped_ && !hasDiffered_;
        return {isSound && isCompared_, matched_, isSound && !isCompared_};
    }

private:
    [[nodiscard]] Context& context() const { return host_.context(); }
    [[nodiscard]] bool isSoak() const { return data_.sources.setup.isSoak; }

    /// Past the game's diagnostics, which may be full.
    void say(Severity severity, std::string message, std::string hint = {}) const {
        if (options_.game.sink) {
            options_.game.sink({severity, {data_.path}, std::move(message), std::move(hint)});
        }
    }

    void confineSettings() {
        GameOptions own = gameOptionsFor({}, options_.game);
        own.sink = nullptr;
        for (const Diagnostic& refusal : detail::confine(game_.config(), Game(own).config(), data_.path)) {
            say(refusal.severity, refusal.message, refusal.hint);
        }
    }

    void start() {
        restoreFiles();
        game_.readPlayerSettings();
        // Once for the plugins themselves, and once for the keys that they declare.
        confineSettings();
        if (options_.addPlugins) {
            options_.addPlugins(game_);
        }
        confineSettings();
        setup_ = detail::setupOf(game_, {});
        game_.addPlugin("weft.replay", [this](Registry& registry) { registry.add(assets_.tap()); });
        host_.setHooks({.beforeStep = [this] { enter(); },
                        .afterStep = [this] { leave(); },
                        .isReplay = true,
                        .outlastsQuit = isSoak()});
        host_.start();
        if (context().isRunning(std::string(Input::kName))) {
            host_.service<Input>().setTap([this](std::vector<DeviceEvent>& events) { events = moment_.events; });
        }
        leave();
    }

    /// In another release a game may quit sooner, and the rest of the input is still wanted. In a window, it may be
    /// the viewer who has quit.
    void playPastQuit() {
        if (isCompared_ || isStopped_ || interrupted() || !options_.host.isHeadless) {
            return;
        }
        say(Severity::Warning,
            fmt::format("the game quits {}, where the recorded run went on", detail::timeOf(context().step())),
            "the rest of the input is played all the same");
        while (!isStopped_ && !interrupted()) {
            host_.step();
        }
    }

    void restoreFiles() {
        for (const detail::Record& entry : moment_.entries) {
            const auto* change = std::get_if<detail::AssetChange>(&entry);
            if (change != nullptr && assets_.change(*change) && context().isRunning(std::string(Assets::kName))) {
                host_.service<Assets>().refreshAtNextStep();
            }
            if (const auto* file = std::get_if<detail::StoreFile>(&entry); file != nullptr && file->bytes) {
                game_.store().write(file->name, *file->bytes);
            } else if (file != nullptr) {
                game_.store().remove(file->name);
            }
        }
    }

    /// Lets in what entered the recorded run before or during the coming step, but for its device events.
    void enter() {
        restoreFiles();
        std::vector<std::string> plugins;
        const auto reloadPlugins = [&] {
            for (const std::string& name : std::exchange(plugins, {})) {
                const std::string file = game_.pluginFile(name);
                if (file.empty()) {
                    throw Error(fmt::format("the recording reloads the plugin {}, which no file has given here", name));
                }
                host_.unloadPlugin(name);
                game_.loadPlugin(file);
                host_.start();
            }
        };
        for (const detail::Record& entry : std::exchange(moment_.entries, {})) {
            if (const auto* change = std::get_if<detail::PluginChange>(&entry)) {
                plugins.push_back(change->name);
            } else if (const auto* edit = std::get_if<Edit>(&entry)) {
                reloadPlugins();
                host_.applyEdit(*edit);
            }
        }
        reloadPlugins();
    }

    /// Checks the state that a moment led to, and decides whether to go on.
    void leave() {
        const bool wasChecked = moment_.check.has_value();
        const bool differs = wasChecked && verify();
        if (!wasChecked && wasCutShort()) {
            explainEnding();
        }
        const bool isAsked = options_.until == moment_.number;
        moment_ = reader_.next();
        if (differs || isAsked || !wasChecked || failsCheck()) {
            stop();
        } else if (!moment_.check && !wasCutShort()) {
            enter();
            explainEnding();
            stop();
        }
    }

    /// Whether the ending may hold a step that did not finish. One can fail before it takes its input, as in a reload.
    [[nodiscard]] bool wasCutShort() const {
        return moment_.isBegun ||
               (moment_.end ? !moment_.end->failure.empty() : isSoak() && moment_.number == data_.steps + 1);
    }

    bool failsCheck() {
        try {
            if (options_.check && !isStopped_) {
                options_.check(host_);
            }
            return false;
        } catch (const Error& error) {
            explainFailure(error);
            hasDiffered_ = true;
            return true;
        }
    }

    /// Says whether this is the first difference.
    bool verify() {
        if (!isCompared_) {
            matched_ = moment_.number;
            return false;
        }
        const auto actual = detail::StateCheck::of(host_.stateParts(), moment_.number);
        if (actual == moment_.check) {
            matched_ = hasDiffered_ ? matched_ : moment_.number;
            return false;
        }
        const std::vector<std::string> services = actual.differingServices(moment_.check.value_or(actual));
        const std::string where = detail::timeOf(moment_.number) + detail::inServices(services);
        if (!std::exchange(hasDiffered_, true)) {
            say(Severity::Error, "the run differs from the recording " + where);
            isServiceSought_ = services.empty();
            explainValues();
            explainCauses();
            return true;
        }
        if (!services.empty() && std::exchange(isServiceSought_, false)) {
            say(Severity::Note, "a service's own hash first shows a difference " + where);
        }
        return false;
    }

    void stop() {
        if (!std::exchange(isStopped_, true) && options_.atStop) {
            options_.atStop(host_);
        }
        if (options_.host.isHeadless) {
            context().quit();
        } else {
            context().loop().setHeld(true);
        }
    }

    /// One time in 255 the byte of the service that differs is the same by chance. A later one will not be.
    void seekService() {
        try {
            for (auto left = 2 * detail::StateCheck::kSaltSteps; left > 0 && isServiceSought_ && moment_.check;
                 --left) {
                host_.step();
            }
        } catch (const Error& error) {
            say(Severity::Note, "later the run fails: " + error.diagnostic().message);
        }
    }

    void explainValues() const {
        if (!moment_.hasSnapshot) {
            say(Severity::Note, "the recording has no values for this step",
                "to see which differ, give the other run's recording too, or record with --detailed");
            return;
        }
        const std::vector<std::string> sentences = detail::describeDifferences(
            reader_.snapshot(), detail::takeSnapshot(host_), !data_.sources.setup.isDetailed, names_);
        for (const std::string& sentence : sentences) {
            say(Severity::Note, sentence);
        }
        if (sentences.empty()) {
            say(Severity::Note, "the values that were recorded are the same, so the difference lies in others");
        }
    }

    /// Those that only a window loads, or that a failure kept from loading, need not have changed.
    void addUnreadAssets(detail::RunSources& present) {
        try {
            Diagnostics reportedBefore;
            const AssetWeb web(webSettings(game_.folder(), game_.config(), game_.registry()), reportedBefore);
            const Assoc<detail::UsedAsset> read = present.assets;
            for (const AssetInfo& asset : web.assets()) {
                if (const std::string urn = asset.urn(); data_.sources.assets.contains(urn) && !read.contains(urn)) {
                    present.add({urn, detail::hashAsset(asset.read())}, 0);
                }
            }
        } catch (const Error& error) {
            say(Severity::Note, "not every asset can be compared: " + error.diagnostic().message);
        }
    }

    void explainCauses() {
        detail::RunSources present{setup_};
        assets_.addUses(present);
        addUnreadAssets(present);
        const std::vector<std::string> sentences =
            detail::describeDifferences(data_.sources, present, moment_.number, names_);
        for (const std::string& sentence : sentences) {
            say(Severity::Note, sentence);
        }
        if (sentences.empty() && data_.obstacles.empty()) {
            say(Severity::Note, "no asset, setting or plugin has changed",
                "look for code that reads a clock, an address, unset memory or a file of its own");
        }
    }

    void explainEnding() const {
        if (!moment_.end) {
            say(Severity::Note, fmt::format("the recorded run was cut off {} step {}",
                                            moment_.isBegun ? "during" : "before", data_.steps));
        } else if (!moment_.end->failure.empty()) {
            say(Severity::Note, "the recorded run ended in an error, and this one does not: " + moment_.end->failure);
        }
    }

    void explainFailure(const Error& error) {
        if (options_.game.sink) {
            options_.game.sink(error.diagnostic());
        }
        if (isStopped_) {
            return;
        }
        if (moment_.check) {
            say(Severity::Error,
                fmt::format("the run fails {}, where the recorded one went on", detail::timeOf(moment_.number)));
            explainCauses();
            return;
        }
        const bool isSame = moment_.end && moment_.end->failure == error.diagnostic().message;
        say(Severity::Note,
            fmt::format("{} steps {}, and then the recorded run {}", matched_, isCompared_ ? "match" : "were played",
                        isSame ? "failed in the same way" : "ended too"));
    }

    void explainEarlyEnd() {
        const std::string count = fmt::format("after {} of {} steps", matched_, options_.until.value_or(data_.steps));
        if (interrupted() || !options_.host.isHeadless) {
            say(Severity::Error, "the replay was stopped " + count);
            return;
        }
        say(Severity::Error, fmt::format("the game quits {}, {}, where the recorded run went on",
                                         detail::timeOf(context().step()), count));
        explainCauses();
    }

    const detail::RecordingData& data_;
    const ReplayOptions& options_;
    const bool isCompared_ = data_.isOfThisRelease();
    const detail::RunNames names_{"in the recording", "here"};
    detail::MomentReader reader_;
    /// The one that is running or, between steps, the next.
    detail::Moment moment_;
    detail::RecordedAssets assets_;
    detail::RunSetup setup_;
    std::uint64_t matched_ = 0;
    bool hasDiffered_ = false;
    bool isServiceSought_ = false;
    bool isStopped_ = false;
    Game game_;
    Host host_;
};

} // namespace

ReplayResult replay(const Recording& recording, const ReplayOptions& options) {
    detail::requireSteps(recording, options.until);
    return Playback(recording, options).run();
}

} // namespace weft
