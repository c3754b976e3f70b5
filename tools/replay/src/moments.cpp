#include "moments.hpp"

#include <weft/core/hash.hpp>
#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/core/version.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {

StateCheck StateCheck::of(const std::vector<StatePart>& parts, std::uint64_t steps) {
    StateCheck check;
    std::uint64_t whole = 0;
    for (const StatePart& part : parts) {
        whole = hashBytes(part.name, whole + part.hash);
        const std::uint64_t salted = hashBytes(part.name, part.hash + steps / kSaltSteps);
        check.services[part.name] = static_cast<std::uint8_t>(1 + (salted >> 32U) % 255);
    }
    check.hash = static_cast<std::uint32_t>(whole % (1U << (8 * kHashBytes)));
    return check;
}

std::vector<std::string> StateCheck::differingServices(const StateCheck& other) const {
    std::vector<std::pair<std::string, std::uint8_t>> unshared;
    std::ranges::set_symmetric_difference(services, other.services, std::back_inserter(unshared));
    std::vector<std::string> names;
    for (const auto& [name, byte] : unshared) {
        if (names.empty() || names.back() != name) {
            names.push_back(name);
        }
    }
    return names;
}

bool RecordingData::isOfThisRelease() const {
    return sources.setup.weftVersion == WEFT_VERSION;
}

std::string RecordingData::release() const {
    return "Weft " + excerpt(sources.setup.weftVersion);
}

std::string RecordingData::releaseMismatch() const {
    return fmt::format("{} made this recording, so its hashes cannot be compared with those of Weft " WEFT_VERSION,
                       release());
}

Moment MomentReader::next() {
    Moment moment{.number = count_++};
    while (!moment.check && !moment.end) {
        std::optional<Record> record = coder_.read(blocks_);
        if (!record) {
            break;
        }
        if (auto* event = std::get_if<DeviceEvent>(&*record)) {
            moment.events.push_back(std::move(*event));
        } else if (auto* check = std::get_if<StateCheck>(&*record)) {
            moment.check = std::move(*check);
        } else if (auto* change = std::get_if<SnapshotChange>(&*record)) {
            apply(std::move(*change));
            moment.hasSnapshot = true;
        } else if (auto* end = std::get_if<RunEnd>(&*record)) {
            moment.end = std::move(*end);
        } else if (std::holds_alternative<StepBegun>(*record)) {
            moment.isBegun = true;
        } else {
            moment.entries.push_back(std::move(*record));
        }
    }
    return moment;
}

void MomentReader::apply(SnapshotChange change) {
    const auto sizeOf = [](const auto& field) { return 2 * sizeof(field) + field.first.size() + field.second.size(); };
    for (auto& [path, text] : change.fields) {
        if (const auto old = snapshot_.find(path); old != snapshot_.end()) {
            snapshotBytes_ -= sizeOf(*old);
            snapshot_.erase(old);
        }
        if (text) {
            snapshotBytes_ += sizeOf(*snapshot_.emplace(path, std::move(*text)).first);
        }
    }
    if (snapshotBytes_ > kMaxInflatedBytes) {
        throw Error(fmt::format("its state passes the limit of {} MB in memory", kMaxInflatedBytes >> 20U));
    }
}

std::string timeOf(std::uint64_t moment) {
    return moment == 0 ? "before step 0" : fmt::format("at step {}", moment - 1);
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
