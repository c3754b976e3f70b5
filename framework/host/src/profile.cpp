#include <weft/host/profile.hpp>
#include <weft/text/json_writer.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

/// The format counts in microseconds. Whole nanoseconds keep each slice exactly inside its parent.
std::string microseconds(TimedWork::Clock::duration time) {
    const auto count = std::chrono::duration_cast<std::chrono::nanoseconds>(time).count();
    return fmt::format("{}.{:03}", count / 1000, count % 1000);
}

std::string sliceName(const TimedWork& work) {
    if (work.kind == TimedWork::Kind::Step) {
        return "Step";
    }
    return work.name == work.service ? std::string(work.name) : fmt::format("{}: {}", work.service, work.name);
}

} // namespace

Profile::Profile(LoopControl& loop, std::function<void(std::string_view)> write) : write_(std::move(write)) {
    write_(fmt::format(R"({{"otherData":{{"format":"weft-profile","version":{}}},"traceEvents":[)"
                       "\n"
                       R"({{"name":"process_name","ph":"M","pid":1,"tid":1,"args":{{"name":"weft"}}}},)"
                       "\n"
                       R"({{"name":"thread_name","ph":"M","pid":1,"tid":1,"args":{{"name":"loop"}}}})",
                       kVersion));
    timer_ = loop.addTimer([this](const TimedWork& work) { record(work); });
}

std::string_view Profile::escaped(std::string_view name) {
    auto known = names_.find(name);
    if (known == names_.end()) {
        const std::string list = toJsonList([name](StateVisitor& visitor) { visitor.field({}, name); });
        const std::size_t first = list.find('"') + 1;
        known = names_.emplace(name, list.substr(first, list.rfind('"') - first)).first;
    }
    return known->second;
}

void Profile::record(TimedWork work) {
    work.service = escaped(work.service);
    work.name = escaped(work.name);
    unwritten_.push_back(work);
    if (work.kind == TimedWork::Kind::Step || work.phase == Phase::Draw) {
        flush();
    }
}

void Profile::flush() {
    std::string text;
    for (const TimedWork& work : unwritten_) {
        text +=
            fmt::format(",\n"
                        R"({{"name":"{}","cat":"{}","ph":"X","pid":1,"tid":1,"ts":{},"dur":{},"args":{{"step":{}}}}})",
                        sliceName(work), work.kind == TimedWork::Kind::Step ? "Step" : phaseName(work.phase),
                        microseconds(work.start - start_), microseconds(work.duration), work.step);
    }
    unwritten_.clear();
    write_(text);
}

void Profile::finish() {
    if (timer_) {
        timer_.reset();
        flush();
        write_("\n]}\n");
    }
}

} // namespace weft
