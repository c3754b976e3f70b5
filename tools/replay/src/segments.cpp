#include "segments.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/core/version.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::detail {

StateChecksum StateChecksum::of(const std::vector<StatePart>& parts, std::uint64_t steps) {
    StateChecksum check;
    std::uint64_t whole = 0;
    for (const StatePart& part : parts) {
        whole = hashBytes(part.name, whole + part.hash);
        const std::uint64_t salted = hashBytes(part.name, part.hash + steps / kSaltSteps);
        check.services[part.name] = static_cast<std::uint8_t>(1 + (salted >> 32U) % 255);
    }
    check.hash = static_cast<std::uint32_t>(whole % (1U << (8 * kHashBytes)));
    return check;
}

std::vector<std::string> StateChecksum::differingServices(const StateChecksum& other) const {
    std::vector<std::pair<std::string, std::uint8_t>> unshared;
    std::ranges::set_symmetric_difference(services, other.services, std::back_inserter(unshared));
    std::vector<std::string> names;
    std::ranges::unique_copy(unshared | std::views::keys, std::back_inserter(names));
    return names;
}

bool RecordingData::isOfThisRelease() const {
    return dependencies.setup.weftVersion == WEFT_VERSION;
}

std::string RecordingData::release() const {
    return "Weft " + excerpt(dependencies.setup.weftVersion);
}

std::string RecordingData::releaseMismatch() const {
    return fmt::format("{} made this recording, so its hashes cannot be compared with those of Weft " WEFT_VERSION,
                       release());
}

Segment SegmentReader::next() {
    Segment segment{.number = count_++};
    while (!segment.checksum && !segment.end) {
        std::optional<Record> record = coder_.read(blocks_);
        if (!record) {
            break;
        }
        if (auto* event = std::get_if<DeviceEvent>(&*record)) {
            segment.events.push_back(std::move(*event));
        } else if (auto* check = std::get_if<StateChecksum>(&*record)) {
            segment.checksum = std::move(*check);
        } else if (auto* change = std::get_if<StateDumpDelta>(&*record)) {
            apply(std::move(*change));
            segment.hasDump = true;
        } else if (auto* end = std::get_if<RunEnd>(&*record)) {
            segment.end = std::move(*end);
        } else if (std::holds_alternative<StepBegun>(*record)) {
            segment.isBegun = true;
        } else {
            segment.entries.push_back(std::move(*record));
        }
    }
    return segment;
}

void SegmentReader::apply(StateDumpDelta change) {
    const auto sizeOf = [](const auto& field) { return 2 * sizeof(field) + field.first.size() + field.second.size(); };
    for (auto& [path, text] : change.fields) {
        if (const auto old = dump_.find(path); old != dump_.end()) {
            dumpBytes_ -= sizeOf(*old);
            dump_.erase(old);
        }
        if (text) {
            dumpBytes_ += sizeOf(*dump_.emplace(path, std::move(*text)).first);
        }
    }
    if (dumpBytes_ > kMaxInflatedBytes) {
        throw Error(fmt::format("its state passes the limit of {} MB in memory", kMaxInflatedBytes >> 20U));
    }
}

std::string timeOf(std::uint64_t segment) {
    return segment == 0 ? "before step 0" : fmt::format("at step {}", segment - 1);
}

std::string inServices(const std::vector<std::string>& services) {
    return services.empty() ? "" : ", in the state of " + join(services);
}

void requireSteps(const Recording& recording, std::optional<std::uint64_t> steps) {
    if (steps > recording.steps()) {
        throw Error({recording.path()}, fmt::format("the recording has {} steps, not {}", recording.steps(), *steps));
    }
}

} // namespace weft::detail
