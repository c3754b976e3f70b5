// Compares two recordings.
#include "moments.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_state.hpp>
#include <weft/replay/replay.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// What entered a run in a moment, in words.
std::string inputOf(const detail::Moment& moment) {
    std::vector<std::string> parts;
    std::ranges::transform(moment.events, std::back_inserter(parts), detail::scriptText);
    for (const detail::Record& entry : moment.entries) {
        if (const auto* edit = std::get_if<Edit>(&entry)) {
            parts.push_back("the edit " + edit->name + ' ' + toJson([edit](StateVisitor& values) {
                                for (const NamedValue& each : edit->values) {
                                    visitValue(values, each.name, each.value);
                                }
                            }));
        } else if (const auto* file = std::get_if<detail::StoreFile>(&entry)) {
            parts.push_back(
                fmt::format("the player's {} (hash {:016x})", file->name, detail::hashAsset(file->bytes.value_or(""))));
        } else if (const auto* asset = std::get_if<detail::AssetChange>(&entry)) {
            parts.push_back("a change of " + (asset->urn.empty() ? "the asset web" : asset->urn));
        } else if (const auto* plugin = std::get_if<detail::PluginChange>(&entry)) {
            parts.push_back("a reload of " + plugin->name);
        }
    }
    return parts.empty() ? "nothing" : join(parts);
}

/// The recording's own first snapshot after at least so many steps, and its number of steps.
std::optional<std::pair<std::uint64_t, detail::Snapshot>> snapshotFrom(const Recording& recording,
                                                                       std::uint64_t steps) {
    detail::MomentReader reader(recording.data());
    for (std::uint64_t number = 0; number <= recording.steps() + 1; ++number) {
        const std::uint64_t done = std::min(number, recording.steps());
        if (reader.next().hasSnapshot && done >= steps) {
            return std::pair(done, reader.snapshot());
        }
    }
    return std::nullopt;
}

class Comparison {
public:
    Comparison(const Recording& first, const Recording& second, const ReplayOptions& options)
        : first_(first), second_(second), options_(options),
          names_{"in " + Location{first.path()}.text(), "in " + Location{second.path()}.text()} {}

    ReplayResult run() {
        const std::uint64_t steps = options_.until.value_or(std::min(first_.steps(), second_.steps()));
        const bool isCompared = first_.data().sources.setup.weftVersion == second_.data().sources.setup.weftVersion;
        detail::MomentReader firstReader(first_.data());
        detail::MomentReader secondReader(second_.data());
        for (std::uint64_t number = 0; number <= steps; ++number) {
            const detail::Moment a = firstReader.next();
            const detail::Moment b = secondReader.next();
            if (input_.empty() && inputOf(a) != inputOf(b)) {
                input_ = fmt::format("the input first differs {}: {} {}, and {} {}", detail::timeOf(number), inputOf(a),
                                     names_.first, inputOf(b), names_.second);
            }
            if (isCompared && a.check && b.check && a.check != b.check) {
                explain(number, a.check->differingServices(*b.check));
                return {false, std::max<std::uint64_t>(number, 1) - 1};
            }
        }
        if (!isCompared) {
            explainReleases();
        }
        return {isCompared, steps, !isCompared};
    }

private:
    void say(Severity severity, std::string message, std::string hint = {}) const {
        if (options_.game.sink) {
            options_.game.sink({severity, {first_.path()}, std::move(message), std::move(hint)});
        }
    }

    void explainReleases() const {
        say(Severity::Warning,
            fmt::format("{} made this recording and {} made {}, so their hashes cannot be compared",
                        first_.data().release(), second_.data().release(), Location{second_.path()}.text()));
        say(Severity::Note, input_.empty() ? "their input is the same, in the steps that both have" : input_);
    }

    /// A run's state after so many steps: from a replay that still matches, or else from the recording.
    [[nodiscard]] std::optional<detail::Snapshot> stateAfter(const Recording& recording, std::uint64_t steps) {
        std::optional<detail::Snapshot> state;
        ReplayOptions silent{.game = options_.game, .addPlugins = options_.addPlugins, .until = steps};
        silent.game.sink = nullptr;
        silent.atStop = [&state](const Host& host) { state = detail::takeSnapshot(host); };
        if (!recording.data().sources.setup.isDetailed && steps <= recording.steps() &&
            recording.data().isOfThisRelease() && replay(recording, silent).isMatch) {
            return state;
        }
        isBrief_ = isBrief_ || !recording.data().sources.setup.isDetailed;
        const auto recorded = snapshotFrom(recording, steps);
        if (recorded && recorded->first == steps) {
            return recorded->second;
        }
        nextSnapshot_ = std::max(nextSnapshot_, recorded ? recorded->first : 0);
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::vector<std::string>> valuesAfter(std::uint64_t steps) {
        const std::optional<detail::Snapshot> a = stateAfter(first_, steps);
        const std::optional<detail::Snapshot> b = stateAfter(second_, steps);
        return a && b ? std::optional(detail::describeDifferences(*a, *b, isBrief_, names_)) : std::nullopt;
    }

    void explainValues(std::uint64_t moment) {
        std::optional<std::vector<std::string>> sentences = valuesAfter(moment);
        if (const std::uint64_t later = nextSnapshot_; !sentences && later > moment) {
            if (sentences = valuesAfter(later); sentences) {
                say(Severity::Note,
                    fmt::format("a run no longer replays, so these values are its next recorded ones, {}",
                                detail::timeOf(later)));
            }
        }
        if (!sentences) {
            say(Severity::Note, "a run no longer replays, and has no values for this step or a later one",
                "record it with --detailed");
        } else if (sentences->empty()) {
            say(Severity::Note, "the values that are known are the same, so the difference lies in others");
        }
        for (const std::string& sentence : sentences.value_or(std::vector<std::string>())) {
            say(Severity::Note, sentence);
        }
    }

    void explain(std::uint64_t moment, const std::vector<std::string>& services) {
        say(Severity::Error, fmt::format("the run differs from that {} {}{}", names_.second, detail::timeOf(moment),
                                         detail::inServices(services)));
        explainValues(moment);
        for (const std::string& sentence :
             detail::describeDifferences(first_.data().sources, second_.data().sources, moment, names_)) {
            say(Severity::Note, sentence);
        }
        if (!input_.empty()) {
            say(Severity::Note, input_);
        }
    }

    const Recording& first_;
    const Recording& second_;
    const ReplayOptions& options_;
    detail::RunNames names_;
    std::string input_;
    /// Whether a state came from a brief snapshot.
    bool isBrief_ = false;
    /// The first step count for which a run that does not replay has values.
    std::uint64_t nextSnapshot_ = 0;
};

} // namespace

ReplayResult compareRecordings(const Recording& first, const Recording& second, const ReplayOptions& options) {
    detail::requireSteps(first, options.until);
    detail::requireSteps(second, options.until);
    return Comparison(first, second, options).run();
}

} // namespace weft
