#include "subscribers.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/messaging/bus.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <list>
#include <memory_resource>
#include <vector>

namespace weft {
namespace detail {

/// Messages of any types in posting order. They lie in blocks that never move and are kept for reuse.
class MessageQueue {
public:
    MessageQueue() = default;
    MessageQueue(const MessageQueue&) = delete;
    MessageQueue& operator=(const MessageQueue&) = delete;
    ~MessageQueue() { clear(); }

    [[nodiscard]] const std::vector<MessageRun>& runs() const { return runs_; }

    /// Starts a run with room for at least one message.
    MessageRun& open(const MessageType& type, Channel channel) {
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

    [[nodiscard]] bool isEmpty() const {
        return std::ranges::all_of(runs_, [](const MessageRun& run) { return run.begin == run.end; });
    }

    /// Destroys the messages whose type `matches`.
    void drop(const std::function<bool(const void*)>& matches) {
        // The runs stay, empty, because the last one marks where free room starts.
        static constexpr MessageType kDropped{"", 0, 1, 1, nullptr, [](void* /*first*/, std::size_t /*count*/) {}};
        for (MessageRun& run : runs_) {
            if (matches(run.type)) {
                destroyMessages(run);
                run = {&kDropped, {}, run.end, run.end, run.end};
            }
        }
    }

    void swap(MessageQueue& other) noexcept {
        std::swap(runs_, other.runs_);
        std::swap(blocks_, other.blocks_);
        std::swap(blocksUsed_, other.blocksUsed_);
        std::swap(bytesUsed_, other.bytesUsed_);
    }

    void clear() {
        std::ranges::for_each(runs_, destroyMessages);
        runs_.clear();
        blocksUsed_ = 0;
        bytesUsed_ = 0;
    }

private:
    using Block = std::vector<std::byte>;
    static constexpr std::size_t kBlockBytes = std::size_t{64} << 10U;

    static void destroyMessages(const MessageRun& run) {
        run.type->destroy(run.begin, static_cast<std::size_t>(run.end - run.begin) / run.type->size);
    }

    std::vector<MessageRun> runs_;
    std::vector<Block> blocks_;
    std::size_t blocksUsed_ = 0;
    std::size_t bytesUsed_ = 0;
};

} // namespace detail

struct Bus::State {
    struct Delayed {
        std::uint64_t dueStep = 0;
        std::uint64_t serial = 0;
        const detail::MessageType* type = nullptr;
        Channel channel;
        void* message = nullptr;
    };

    static bool isLater(const Delayed& a, const Delayed& b) {
        return std::pair(a.dueStep, a.serial) > std::pair(b.dueStep, b.serial);
    }

    void release(const Delayed& entry) {
        entry.type->destroy(entry.message, 1);
        pool.deallocate(entry.message, entry.type->size, entry.type->alignment);
        delayedBytes -= entry.type->size + sizeof(Delayed);
    }

    void notifyObservers(const detail::MessageRun& run) const {
        for (const auto& observer : *observers) {
            for (const std::byte* message = run.begin; message != run.end; message += run.type->size) {
                observer({*run.type, run.channel, message});
            }
        }
    }

    [[nodiscard]] bool isAnyDue() const { return !delayed.empty() && delayed.front().dueStep <= step; }

    /// Makes each held message due a step later.
    void postponeHeld() {
        for (Delayed& each : delayed) {
            const AnyMessage message(*each.type, each.channel, each.message);
            if (each.dueStep < std::numeric_limits<std::uint64_t>::max() &&
                std::ranges::any_of(*pauseFilters, [&message](const auto& isHeld) { return isHeld(message); })) {
                ++each.dueStep;
            }
        }
        std::ranges::make_heap(delayed, isLater);
    }

    using PauseFilters = std::list<std::function<bool(const AnyMessage&)>>;
    std::shared_ptr<PauseFilters> pauseFilters = std::make_shared<PauseFilters>();
    using Observers = std::list<std::function<void(const AnyMessage&)>>;
    std::shared_ptr<Observers> observers = std::make_shared<Observers>();
    std::shared_ptr<detail::Subscribers> subscribers = std::make_shared<detail::Subscribers>();
    /// Double buffering: one queue takes new messages while the other is delivered.
    std::array<detail::MessageQueue, 2> queues;
    detail::MessageQueue* filling = queues.data();
    detail::MessageRun noRun;
    bool isDelivering = false;

    /// Holds the delayed messages. By default the pool would use the heap for every message over 4 KB.
    std::pmr::unsynchronized_pool_resource pool{{.largest_required_pool_block = std::size_t{1} << 20U}};
    std::size_t delayedBytes = 0;
    /// A heap, with the next message due at the front.
    std::vector<Delayed> delayed;
    std::uint64_t step = 0;
    bool hasStepStarted = true;
    std::uint64_t nextSerial = 0;
};

Bus::Bus() : state_(std::make_unique<State>()), open_(&state_->noRun) {}

Bus::~Bus() {
    dropWaiting();
}

void Bus::openRun(const detail::MessageType& type, Channel channel) {
    open_ = &state_->noRun; // for the case that opening throws
    open_ = &state_->filling->open(type, channel);
}

void Bus::postDelayed(const detail::MessageType& type, std::uint64_t steps, Channel channel, void* message) {
    State& state = *state_;
    const std::size_t bytes = state.delayedBytes + type.size + sizeof(State::Delayed);
    if (bytes > kMaxQueuedBytes) {
        throw Error(fmt::format("delayed messages passed the limit of {} MB at a {} on channel {}",
                                kMaxQueuedBytes >> 20U, type.name, channel.text()),
                    "handlers are probably posting more each step than they get");
    }
    void* kept = state.pool.allocate(type.size, type.alignment);
    type.moveTo(message, kept);
    state.delayedBytes = bytes;
    const std::uint64_t due = state.step + std::min(steps, std::numeric_limits<std::uint64_t>::max() - state.step);
    state.delayed.push_back({due, state.nextSerial++, &type, channel, kept});
    std::ranges::push_heap(state.delayed, State::isLater);
}

void Bus::enqueue(const detail::MessageType& type, Channel channel, void* message) {
    if (!hasRoomFor(&type, channel)) {
        openRun(type, channel);
    }
    type.moveTo(message, open_->end);
    open_->end += type.size;
}

void Bus::enqueueDue() {
    State& state = *state_;
    while (state.isAnyDue()) {
        const State::Delayed due = state.delayed.front();
        enqueue(*due.type, due.channel, due.message);
        std::ranges::pop_heap(state.delayed, State::isLater);
        state.delayed.pop_back();
        state.release(due);
    }
}

void Bus::advance() {
    ++state_->step;
    enqueueDue();
}

void Bus::countStep() {
    ++state_->step;
    state_->hasStepStarted = false;
}

void Bus::startStep(bool isPaused) {
    State& state = *state_;
    if (!std::exchange(state.hasStepStarted, true) && isPaused) {
        state.postponeHeld();
    }
    if (!state.isAnyDue()) {
        return;
    }
    // The second queue is empty between deliveries.
    detail::MessageQueue& postedSince = state.queues.back();
    const Registration emptying([&postedSince] { postedSince.clear(); });
    if (hasQueued()) {
        postedSince.swap(*state.filling);
        open_ = &state.noRun;
    }
    enqueueDue();
    for (const detail::MessageRun& run : postedSince.runs()) {
        for (std::byte* message = run.begin; message != run.end; message += run.type->size) {
            enqueue(*run.type, run.channel, message);
        }
    }
}

std::size_t Bus::delayedCount() const {
    return state_->delayed.size();
}

void Bus::forEachWaiting(const std::function<void(const AnyMessage&, std::uint64_t)>& show) const {
    std::vector<State::Delayed> delayed = state_->delayed;
    std::sort(delayed.rbegin(), delayed.rend(), State::isLater);
    const auto showDelayed = [&](const State::Delayed& each) {
        show({*each.type, each.channel, each.message}, each.dueStep - state_->step);
    };
    const auto later = std::ranges::upper_bound(delayed, state_->step, {}, &State::Delayed::dueStep);
    std::for_each(delayed.begin(), later, showDelayed);
    for (const detail::MessageRun& run : state_->filling->runs()) {
        for (const std::byte* message = run.begin; message != run.end; message += run.type->size) {
            show({*run.type, run.channel, message}, 0);
        }
    }
    std::for_each(later, delayed.end(), showDelayed);
}

Subscription Bus::add(const detail::MessageType& type, std::optional<Channel> channel,
                      std::unique_ptr<detail::Handler> handler) {
    handler->owner = actor();
    return state_->subscribers->add(type, channel, std::move(handler));
}

std::string Bus::actor() const {
    return actor_ != nullptr ? *actor_ : state_->subscribers->runningOwner();
}

Subscription Bus::observe(std::function<void(const AnyMessage&)> observer) {
    return addToList(state_->observers, std::move(observer));
}

Registration Bus::holdInPause(std::function<bool(const AnyMessage&)> isHeld) {
    return addToList(state_->pauseFilters, std::move(isHeld));
}

bool Bus::isHeard(const detail::MessageType& type, Channel channel) const {
    return state_->subscribers->isHeard(type, channel);
}

void Bus::deliver(const std::function<void()>& whenEmpty) {
    State& state = *state_;
    if (state.isDelivering) {
        throw Error("a handler cannot deliver messages", "what it posts is delivered after it returns");
    }
    state.isDelivering = true;
    const Registration finish([this] {
        state_->isDelivering = false;
        open_ = &state_->noRun;
        for (detail::MessageQueue& queue : state_->queues) {
            queue.clear();
        }
        // Every delivery starts on the same queue, so that each queue has grown enough after one of them.
        state_->filling = state_->queues.data();
    });
    const auto hasMore = [&] {
        if (!hasQueued() && whenEmpty) {
            whenEmpty();
        }
        return hasQueued();
    };
    for (std::size_t round = 0; hasMore(); ++round) {
        if (round == kMaxChain) {
            throw Error(fmt::format("handlers keep answering each other: {} on channel {} ends a chain of {} messages",
                                    open_->type->name, open_->channel.text(), kMaxChain),
                        "end the exchange, or spread it over steps with postAfter");
        }
        detail::MessageQueue& batch = *std::exchange(state.filling, &state.queues.at((round + 1) % 2));
        open_ = &state.noRun;
        for (const detail::MessageRun& run : batch.runs()) {
            state.notifyObservers(run);
            state.subscribers->dispatch(run);
        }
        batch.clear();
    }
}

void Bus::dropWaiting() {
    state_->filling->clear();
    open_ = &state_->noRun;
    for (const State::Delayed& entry : std::exchange(state_->delayed, {})) {
        state_->release(entry);
    }
}

void detail::forgetLibrary(Bus& bus, const std::function<bool(const void*)>& isInLibrary) {
    Bus::State& state = *bus.state_;
    if (state.isDelivering) {
        throw Error("a library cannot be forgotten while messages are delivered");
    }
    state.subscribers->forget(isInLibrary);
    state.filling->drop(isInLibrary);
    if (state.filling->isEmpty()) {
        state.filling->clear();
        bus.open_ = &state.noRun;
    }
    const auto leaving =
        std::ranges::partition(state.delayed, [&](const auto& each) { return !isInLibrary(each.type); });
    for (const Bus::State::Delayed& entry : leaving) {
        state.release(entry);
    }
    state.delayed.erase(leaving.begin(), leaving.end());
    std::ranges::make_heap(state.delayed, Bus::State::isLater);
}

} // namespace weft
