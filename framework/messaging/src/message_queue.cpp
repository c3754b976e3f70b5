#include "message_queue.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/messaging/bus.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr std::size_t kBlockBytes = std::size_t{64} << 10U;

void destroyMessages(const MessageRun& run) {
    run.type->destroy(run.begin, static_cast<std::size_t>(run.end - run.begin) / run.type->size);
}

} // namespace

MessageRun& MessageQueue::open(const MessageType& type, Channel channel) {
    void* start = nullptr;
    std::size_t room = 0;
    if (!runs_.empty()) {
        const Block& block = blocks_[blocksUsed_ - 1];
        start = runs_.back().end;
        room = static_cast<std::size_t>(block.data() + block.size() - runs_.back().end);
    }
    while (std::align(type.alignment, type.size, start, room) == nullptr) {
        if (blocksUsed_ == blocks_.size()) {
            blocks_.emplace_back(std::max(kBlockBytes, type.size + type.alignment));
        }
        Block& block = blocks_[blocksUsed_++];
        bytesUsed_ += block.size();
        start = block.data();
        room = block.size();
    }
    auto* begin = static_cast<std::byte*>(start);
    runs_.push_back({&type, channel, begin, begin, begin + room / type.size * type.size});
    if (bytesUsed_ + runs_.size() * sizeof(MessageRun) > Bus::kMaxQueuedBytes) {
        clear();
        throw Error(fmt::format("queued messages passed the limit of {} MB at a {} on channel {}",
                                Bus::kMaxQueuedBytes >> 20U, type.name, channel.text()),
                    "handlers are probably answering each other without end");
    }
    return runs_.back();
}

bool MessageQueue::isEmpty() const {
    return std::ranges::all_of(runs_, [](const MessageRun& run) { return run.begin == run.end; });
}

void MessageQueue::drop(const std::function<bool(const void*)>& matches) {
    // The runs stay, empty, because the last one marks where free room starts.
    static constexpr MessageType kDropped{"", 0, 1, 1, nullptr, [](void* /*first*/, std::size_t /*count*/) {}};
    for (MessageRun& run : runs_) {
        if (matches(run.type)) {
            destroyMessages(run);
            run = {&kDropped, {}, run.end, run.end, run.end};
        }
    }
}

void MessageQueue::swap(MessageQueue& other) noexcept {
    std::swap(runs_, other.runs_);
    std::swap(blocks_, other.blocks_);
    std::swap(blocksUsed_, other.blocksUsed_);
    std::swap(bytesUsed_, other.bytesUsed_);
}

void MessageQueue::clear() {
    std::ranges::for_each(runs_, destroyMessages);
    runs_.clear();
    blocksUsed_ = 0;
    bytesUsed_ = 0;
}

} // namespace weft::detail
