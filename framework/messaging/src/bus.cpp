#include "message_queue.hpp"
#include "subscribers.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/messaging/bus.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <limits>
#include <list>
#include <memory_resource>

namespace weft {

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

    void showToObservers(const detail::MessageRun& run) const {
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
                std::ranges::any_of(*holders, [&message](const auto& isHeld) { return isHeld(message); })) {
                ++each.dueStep;
            }
        }
        std::ranges::make_heap(delayed, isLater);
    }

    using Holders = std::list<std::function<bool(const AnyMessage&)>>;
    std::shared_ptr<Holders> holders = std::make_shared<Holders>();
    using Observers = std::list<std::function<void(const AnyMessage&)>>;
    std::shared_ptr<Observers> observers = std::make_shared<Observers>();
    std::shared_ptr<detail::Subscribers> subscribers = std::make_shared<detail::Subscribers>();
    /// One takes new messages while the other is delivered.
    std::array<detail::MessageQueue, 2> queues;
    detail::MessageQueue* filling = queues.data();
    detail::MessageRun noRun;
    bool isDelivering = false;

    /// By default it would go to the heap for every message over 4 KB.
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
    for (const State::Delayed& entry : state_->delayed) {
        state_->release(entry);
    }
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
    std::ranges::sort(delayed, {}, [](const State::Delayed& each) { return std::pair(each.dueStep, each.serial); });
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
    return addToList(state_->holders, std::move(isHeld));
}

bool Bus::isHeard(const detail::MessageType& type, Channel channel) const {
    return state_->subscribers->isHeard(type, channel);
}

void Bus::deliver(const std::function<void()>& whenQuiet) {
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
        if (!hasQueued() && whenQuiet) {
            whenQuiet();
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
            state.showToObservers(run);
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
