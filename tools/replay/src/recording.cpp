#include "segments.hpp"

#include <weft/core/files.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

constexpr std::size_t kMaxUnreproducible = 20;

/// Gathers what a replay must know before its first step.
class RecordingScanner {
public:
    explicit RecordingScanner(detail::RecordingData& data) : data_(data) {}

    void take(detail::Segment& segment) {
        if (segment.number == 0 && !segment.checksum) {
            throw Error("it ends before the game has started");
        }
        if (segment.number == 0 &&
            (segment.entries.empty() || !std::holds_alternative<detail::RunSetup>(segment.entries.front()))) {
            throw Error("it does not start with the game's settings");
        }
        segment_ = segment.number;
        if (segment.end) {
            data_.failure = segment.end->failure;
        }
        for (detail::Record& entry : segment.entries) {
            std::visit([this](auto& record) { this->note(record); }, entry);
        }
    }

private:
    static void note(const auto& /*other*/) {}
    void note(detail::RunSetup& setup) { data_.dependencies.setup = std::move(setup); }

    void note(detail::AssetRead& use) {
        detail::requireRoomFor(use, ++uses_);
        data_.dependencies.add(use, segment_);
    }

    void note(detail::AssetChange& change) {
        if (change.urn.empty()) {
            addUnreproducible("assets came, went or moved", "a replay has only the present ones");
        } else if (!change.bytes) {
            addUnreproducible(change.urn + " was reloaded", "the recording does not hold that file");
        } else if (change.original) {
            change.bytes.reset();
            data_.originals.try_emplace(std::string(change.path), std::move(change));
        }
        if (data_.originals.size() > detail::kMaxUses) {
            throw Error(fmt::format("it has over {} assets", detail::kMaxUses));
        }
    }

    void note(detail::PluginChange& change) {
        const auto first = data_.dependencies.setup.plugins.find(change.name);
        if (first == data_.dependencies.setup.plugins.end() || first->second != change.hash) {
            addUnreproducible(fmt::format("the plugin {} was replaced by another build", change.name),
                              "a replay has only the present one");
        }
    }

    void addUnreproducible(const std::string& what, std::string_view why) {
        if (data_.unreproducible.size() < kMaxUnreproducible) {
            data_.unreproducible.push_back(
                fmt::format("{} {}, which cannot be reproduced: {}", detail::timeOf(segment_), what, why));
        } else if (data_.unreproducible.size() == kMaxUnreproducible) {
            data_.unreproducible.emplace_back("there are more changes that cannot be reproduced");
        }
    }

    detail::RecordingData& data_;
    std::uint64_t segment_ = 0;
    std::size_t uses_ = 0;
};

} // namespace

Recording::Recording(const std::string& path) {
    const auto data = std::make_shared<detail::RecordingData>(detail::RecordingData{path, readFile(path, kMaxBytes)});
    std::string context;
    try {
        detail::SegmentReader reader(*data);
        context = "the recording is damaged: ";
        RecordingScanner scanner(*data);
        for (bool hasMore = true; hasMore;) {
            detail::Segment segment = reader.next();
            scanner.take(segment);
            hasMore = segment.checksum.has_value();
            data->steps = hasMore ? segment.number : data->steps;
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
    return data_->dependencies.setup.isSoak;
}

} // namespace weft
