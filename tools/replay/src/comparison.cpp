// Compares two recordings.
#include "segments.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_state.hpp>
#include <weft/replay/replay.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// Describes the input of one segment, for a message.
std::string inputOf(const detail::Segment& segment) {
    std::vector<std::string> parts;
    std::ranges::transform(segment.events, std::back_inserter(parts), detail::scriptText);
    for (const detail::Record& entry : segment.entries) {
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

/// The first state dump that a recording holds after at least `steps` steps, and the number of steps before it.
std::optional<std::pair<std::uint64_t, detail::StateDump>> firstDumpAfter(const Recording& recording,
                                                                          std::uint64_t steps) {
    detail::SegmentReader reader(recording.data());
    for (std::uint64_t number = 0; number <= recording.steps() + 1; ++number) {
        const std::uint64_t done = std::min(number, recording.steps());
        if (reader.next().hasDump && done >= steps) {
            return std::pair(done, reader.dump());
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
        const bool isCompared =
            first_.data().dependencies.setup.weftVersion == second_.data().dependencies.setup.weftVersion;
        detail::SegmentReader firstReader(first_.data());
        detail::SegmentReader secondReader(second_.data());
        for (std::uint64_t number = 0; number <= steps; ++number) {
            const detail::Segment a = firstReader.next();
            const detail::Segment b = secondReader.next();
            if (input_.empty() && inputOf(a) != inputOf(b)) {
                input_ = fmt::format("the input first differs {}: {} {}, and {} {}", detail::timeOf(number), inputOf(a),
                                     names_.first, inputOf(b), names_.second);
            }
            if (isCompared && a.checksum && b.checksum && a.checksum != b.checksum) {
                explain(number, a.checksum->differingServices(*b.checksum));
                return {false, std::max<std::uint64_t>(number, 1) - 1};
            }
        }
        if (!isCompared) {
            reporter_.report(Severity::Warning,
                             fmt::format("{} made this recording and {} made {}, so their hashes cannot be compared",
                                         first_.data().release(), second_.data().release(),
                                         Location{second_.path()}.text()));
            reporter_.report(Severity::Note,
                             input_.empty() ? "their input is the same, in the steps that both have" : input_);
        }
        return {isCompared, steps, !isCompared};
    }

private:
    /// A run's state after so many steps: from a replay that still matches, or else from the recording.
    [[nodiscard]] std::optional<detail::StateDump> stateAfter(const Recording& recording, std::uint64_t steps) {
        std::optional<detail::StateDump> state;
        ReplayOptions silent{.game = options_.game, .addPlugins = options_.addPlugins, .until = steps};
        silent.game.sink = nullptr;
        silent.atStop = [&state](const Host& host) { state = detail::dumpState(host); };
        if (!recording.data().dependencies.setup.isDetailed && steps <= recording.steps() &&
            recording.data().isOfThisRelease() && replay(recording, silent).isMatch) {
            return state;
        }
        isBrief_ = isBrief_ || !recording.data().dependencies.setup.isDetailed;
        const auto recorded = firstDumpAfter(recording, steps);
        if (recorded && recorded->first == steps) {
            return recorded->second;
        }
        nextDump_ = std::max(nextDump_, recorded ? recorded->first : 0);
        return std::nullopt;
    }

    [[nodiscard]] std::optional<std::vector<std::string>> valuesAfter(std::uint64_t steps) {
        const std::optional<detail::StateDump> a = stateAfter(first_, steps);
        const std::optional<detail::StateDump> b = stateAfter(second_, steps);
        return a && b ? std::optional(detail::describeDifferences(*a, *b, isBrief_, names_)) : std::nullopt;
    }

    void explainValues(std::uint64_t segment) {
        std::optional<std::vector<std::string>> sentences = valuesAfter(segment);
        if (const std::uint64_t later = nextDump_; !sentences && later > segment) {
            if (sentences = valuesAfter(later); sentences) {
                reporter_.report(Severity::Note,
                                 fmt::format("a run no longer replays, so these values are its next recorded ones, {}",
                                             detail::timeOf(later)));
            }
        }
        if (!sentences) {
            reporter_.report(Severity::Note, "a run no longer replays, and has no values for this step or a later one",
                             "record it with --detailed");
        } else if (sentences->empty()) {
            reporter_.report(Severity::Note,
                             "the values that are known are the same, so the difference lies in others");
        }
        reporter_.notes(sentences.value_or(std::vector<std::string>()));
    }

    void explain(std::uint64_t segment, const std::vector<std::string>& services) {
        reporter_.report(Severity::Error, fmt::format("the run differs from that {} {}{}", names_.second,
                                                      detail::timeOf(segment), detail::inServices(services)));
        explainValues(segment);
        reporter_.notes(
            detail::describeDifferences(first_.data().dependencies, second_.data().dependencies, segment, names_));
        if (!input_.empty()) {
            reporter_.report(Severity::Note, input_);
        }
    }

    const Recording& first_;
    const Recording& second_;
    const ReplayOptions& options_;
    detail::ReplayReporter reporter_{options_.game.sink, first_.path()};
    detail::RunNames names_;
    std::string input_;
    /// Whether a state that is compared came from a brief dump.
    bool isBrief_ = false;
    /// The first count of steps for which a run that no longer replays has a recorded dump.
    std::uint64_t nextDump_ = 0;
};

} // namespace

ReplayResult compareRecordings(const Recording& first, const Recording& second, const ReplayOptions& options) {
    detail::requireSteps(first, options.until);
    detail::requireSteps(second, options.until);
    return Comparison(first, second, options).run();
}

} // namespace weft
