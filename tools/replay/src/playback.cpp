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

/// One replay. The host runs as usual, and its hooks feed it the input of each segment and check the result.
class Playback {
public:
    Playback(const Recording& recording, const ReplayOptions& options)
        : data_(recording.data()), options_(options), reader_(data_), segment_(reader_.next()),
          assets_(data_.originals), game_(gameOptionsFor(data_.dependencies.setup, options.game)),
          host_(game_, options.host) {}

    ReplayResult run() {
        if (!isCompared_) {
            reporter_.report(Severity::Warning, data_.releaseMismatch(),
                             "its input is played, and the run may go another way");
        }
        for (const std::string& obstacle : data_.unreproducible) {
            reporter_.report(Severity::Warning, obstacle);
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
        } else if (isServiceUnknown_ && options_.host.isHeadless) {
            findDifferingService();
        }
        const bool isComplete = isStopped_ && !hasDiffered_;
        return {isComplete && isCompared_, matched_, isComplete && !isCompared_};
    }

private:
    [[nodiscard]] Context& context() const { return host_.context(); }
    [[nodiscard]] bool isSoak() const { return data_.dependencies.setup.isSoak; }

    void restrictRecordedSettings() {
        GameOptions own = gameOptionsFor({}, options_.game);
        own.sink = nullptr;
        for (const Diagnostic& refusal : detail::restrictSettings(game_.config(), Game(own).config(), data_.path)) {
            reporter_.report(refusal.severity, refusal.message, refusal.hint);
        }
    }

    void start() {
        restoreFiles();
        game_.readPlayerSettings();
        // Once for the plugins themselves, and once for the keys that they declare.
        restrictRecordedSettings();
        if (options_.addPlugins) {
            options_.addPlugins(game_);
        }
        restrictRecordedSettings();
        setup_ = detail::setupOf(game_, {});
        game_.addPlugin("weft.replay", [this](Registry& registry) { registry.add(assets_.tap()); });
        host_.setHooks({.beforeStep = [this] { applyInput(); },
                        .afterStep = [this] { verifyAndAdvance(); },
                        .isReplay = true,
                        .outlastsQuit = isSoak()});
        host_.start();
        if (context().isRunning(std::string(Input::kName))) {
            host_.service<Input>().setTap([this](std::vector<DeviceEvent>& events) { events = segment_.events; });
        }
        verifyAndAdvance();
    }

    /// In another release a game may quit sooner, and the rest of the input is still wanted. In a window, it may be
    /// the viewer who has quit.
    void playPastQuit() {
        if (isCompared_ || isStopped_ || interrupted() || !options_.host.isHeadless) {
            return;
        }
        reporter_.report(
            Severity::Warning,
            fmt::format("the game quits {}, where the recorded run went on", detail::timeOf(context().step())),
            "the rest of the input is played all the same");
        while (!isStopped_ && !interrupted()) {
            host_.step();
        }
    }

    void restoreFiles() {
        for (const detail::Record& entry : segment_.entries) {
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

    /// Applies the recorded input of the coming step, except its device events, which go through Input's tap.
    void applyInput() {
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
        for (const detail::Record& entry : std::exchange(segment_.entries, {})) {
            if (const auto* change = std::get_if<detail::PluginChange>(&entry)) {
                plugins.push_back(change->name);
            } else if (const auto* edit = std::get_if<Edit>(&entry)) {
                reloadPlugins();
                host_.applyEdit(*edit);
            }
        }
        reloadPlugins();
    }

    /// Verifies the state after a segment, reads the next segment, and decides whether to go on.
    void verifyAndAdvance() {
        const bool wasChecked = segment_.checksum.has_value();
        const bool differs = wasChecked && verify();
        if (!wasChecked && wasCutShort()) {
            explainEnding();
        }
        const bool isAsked = options_.until == segment_.number;
        segment_ = reader_.next();
        if (differs || isAsked || !wasChecked || failsCheck()) {
            stop();
        } else if (!segment_.checksum && !wasCutShort()) {
            applyInput();
            explainEnding();
            stop();
        }
    }

    /// Whether the ending may hold a step that did not finish. One can fail before it takes its input, as in a reload.
    [[nodiscard]] bool wasCutShort() const {
        return segment_.isBegun ||
               (segment_.end ? !segment_.end->failure.empty() : isSoak() && segment_.number == data_.steps + 1);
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

    /// Compares the state with the recorded checksum, and reports a difference. Gives true only for the first one.
    bool verify() {
        if (!isCompared_) {
            matched_ = segment_.number;
            return false;
        }
        const auto actual = detail::StateChecksum::of(host_.stateParts(), segment_.number);
        if (actual == segment_.checksum) {
            matched_ = hasDiffered_ ? matched_ : segment_.number;
            return false;
        }
        const std::vector<std::string> services = actual.differingServices(segment_.checksum.value_or(actual));
        const std::string where = detail::timeOf(segment_.number) + detail::inServices(services);
        if (!std::exchange(hasDiffered_, true)) {
            reporter_.report(Severity::Error, "the run differs from the recording " + where);
            isServiceUnknown_ = services.empty();
            explainValues();
            explainCauses();
            return true;
        }
        if (!services.empty() && std::exchange(isServiceUnknown_, false)) {
            reporter_.report(Severity::Note, "a service's own hash first shows a difference " + where);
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

    /// Runs on until a service's own hash byte differs. One time in 255, that of the service at fault matches by
    /// chance.
    void findDifferingService() {
        try {
            for (auto left = 2 * detail::StateChecksum::kSaltSteps; left > 0 && isServiceUnknown_ && segment_.checksum;
                 --left) {
                host_.step();
            }
        } catch (const Error& error) {
            reporter_.report(Severity::Note, "later the run fails: " + error.diagnostic().message);
        }
    }

    void explainValues() const {
        if (!segment_.hasDump) {
            reporter_.report(Severity::Note, "the recording has no values for this step",
                             "to see which differ, give the other run's recording too, or record with --detailed");
            return;
        }
        const std::vector<std::string> sentences = detail::describeDifferences(
            reader_.dump(), detail::dumpState(host_), !data_.dependencies.setup.isDetailed, names_);
        reporter_.notes(sentences);
        if (sentences.empty()) {
            reporter_.report(Severity::Note,
                             "the values that were recorded are the same, so the difference lies in others");
        }
    }

    /// Hashes the recorded assets that this run has not read. An asset that only a window loads, or that a failure kept
    /// from loading, need not have changed.
    void addUnreadAssets(detail::RunDependencies& current) {
        try {
            Diagnostics reportedBefore;
            const AssetWeb web(webSettings(game_.folder(), game_.config(), game_.registry()), reportedBefore);
            const Assoc<detail::UsedAsset> read = current.assets;
            for (const AssetInfo& asset : web.assets()) {
                if (const std::string urn = asset.urn();
                    data_.dependencies.assets.contains(urn) && !read.contains(urn)) {
                    current.add({urn, detail::hashAsset(asset.read())}, 0);
                }
            }
        } catch (const Error& error) {
            reporter_.report(Severity::Note, "not every asset can be compared: " + error.diagnostic().message);
        }
    }

    void explainCauses() {
        detail::RunDependencies current{setup_};
        assets_.addUses(current);
        addUnreadAssets(current);
        const std::vector<std::string> sentences =
            detail::describeDifferences(data_.dependencies, current, segment_.number, names_);
        reporter_.notes(sentences);
        if (sentences.empty() && data_.unreproducible.empty()) {
            reporter_.report(Severity::Note, "no asset, setting or plugin has changed",
                             "look for code that reads a clock, an address, unset memory or a file of its own");
        }
    }

    void explainEnding() const {
        if (!segment_.end) {
            reporter_.report(Severity::Note, fmt::format("the recorded run was cut off {} step {}",
                                                         segment_.isBegun ? "during" : "before", data_.steps));
        } else if (!segment_.end->failure.empty()) {
            reporter_.report(Severity::Note,
                             "the recorded run ended in an error, and this one does not: " + segment_.end->failure);
        }
    }

    void explainFailure(const Error& error) {
        if (options_.game.sink) {
            options_.game.sink(error.diagnostic());
        }
        if (isStopped_) {
            return;
        }
        if (segment_.checksum) {
            reporter_.report(Severity::Error, fmt::format("the run fails {}, where the recorded one went on",
                                                          detail::timeOf(segment_.number)));
            explainCauses();
            return;
        }
        const bool isSame = segment_.end && segment_.end->failure == error.diagnostic().message;
        reporter_.report(Severity::Note, fmt::format("{} steps {}, and then the recorded run {}", matched_,
                                                     isCompared_ ? "match" : "were played",
                                                     isSame ? "failed in the same way" : "ended too"));
    }

    void explainEarlyEnd() {
        const std::string count = fmt::format("after {} of {} steps", matched_, options_.until.value_or(data_.steps));
        if (interrupted() || !options_.host.isHeadless) {
            reporter_.report(Severity::Error, "the replay was stopped " + count);
            return;
        }
        reporter_.report(Severity::Error, fmt::format("the game quits {}, {}, where the recorded run went on",
                                                      detail::timeOf(context().step()), count));
        explainCauses();
    }

    const detail::RecordingData& data_;
    const ReplayOptions& options_;
    const detail::ReplayReporter reporter_{options_.game.sink, data_.path};
    const bool isCompared_ = data_.isOfThisRelease();
    const detail::RunNames names_{"in the recording", "here"};
    detail::SegmentReader reader_;
    /// The segment that is running or, between steps, the next.
    detail::Segment segment_;
    detail::RecordedAssets assets_;
    detail::RunSetup setup_;
    std::uint64_t matched_ = 0;
    bool hasDiffered_ = false;
    bool isServiceUnknown_ = false;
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
