#include "moments.hpp"
#include "watched_files.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

constexpr std::size_t kMaxObstacles = 20;

/// Gathers what a replay must know before its first step.
class Survey {
public:
    explicit Survey(detail::RecordingData& data) : data_(data) {}

    void take(detail::Moment& moment) {
        if (moment.number == 0 && !moment.check) {
            throw Error("it ends before the game has started");
        }
        if (moment.number == 0 &&
            (moment.entries.empty() || !std::holds_alternative<detail::RunSetup>(moment.entries.front()))) {
            throw Error("it does not start with the game's settings");
        }
        moment_ = moment.number;
        if (moment.end) {
            data_.failure = moment.end->failure;
        }
        for (detail::Record& entry : moment.entries) {
            std::visit([this](auto& record) { this->note(record); }, entry);
        }
    }

private:
    static void note(const auto& /*other*/) {}
    void note(detail::RunSetup& setup) { data_.sources.setup = std::move(setup); }

    void note(detail::AssetUse& use) {
        detail::WatchedAssets::requireRoomFor(use, ++uses_);
        data_.sources.add(use, moment_);
    }

    void note(detail::AssetChange& change) {
        if (change.urn.empty()) {
            addObstacle("assets came, went or moved", "a replay has only the present ones");
        } else if (!change.bytes) {
            addObstacle(change.urn + " was reloaded", "the recording does not hold that file");
        } else if (change.original) {
            change.bytes.reset();
            data_.originals.try_emplace(std::string(change.path), std::move(change));
        }
        if (data_.originals.size() > detail::WatchedAssets::kMaxUses) {
            throw Error(fmt::format("it has over {} assets", detail::WatchedAssets::kMaxUses));
        }
    }

    void note(detail::PluginChange& change) {
        const auto first = data_.sources.setup.plugins.find(change.name);
        if (first == data_.sources.setup.plugins.end() || first->second != change.hash) {
            addObstacle(fmt::format("the plugin {} was replaced by another build", change.name),
                        "a replay has only the present one");
        }
    }

    void addObstacle(const std::string& what, std::string_view why) {
        if (data_.obstacles.size() < kMaxObstacles) {
            data_.obstacles.push_back(
                fmt::format("{} {}, which cannot be reproduced: {}", detail::timeOf(moment_), what, why));
        } else if (data_.obstacles.size() == kMaxObstacles) {
            data_.obstacles.emplace_back("there are more changes that cannot be reproduced");
        }
    }

    detail::RecordingData& data_;
    std::uint64_t moment_ = 0;
    std::size_t uses_ = 0;
};

} // namespace

Recording::Recording(const std::string& path) {
    const auto data = std::make_shared<detail::RecordingData>(detail::RecordingData{path, readFile(path, kMaxBytes)});
    std::string context;
    try {
        detail::MomentReader reader(*data);
        context = "the recording is damaged: ";
        Survey survey(*data);
        for (bool hasMore = true; hasMore;) {
            detail::Moment moment = reader.next();
            survey.take(moment);
            hasMore = moment.check.has_value();
            data->steps = hasMore ? moment.number : data->steps;
        }
    } catch (const Error& error) {
        throw Error({path}, context + error.diagnostic().message, error.diagnostic().hint);
    }
    data_ = data;
}

const std::string& Recording::path() const {
    return data_->path;
}

std::uint64_t Recording::steps() const {
    return data_->steps;
}

const std::string& Recording::failure() const {
    return data_->failure;
}

bool Recording::isSoak() const {
    return data_->sources.setup.isSoak;
}

} // namespace weft
