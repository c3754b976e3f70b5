// The message bus. Posting only queues. `deliver` hands out messages in posting order, whatever their types, each to
// its subscribers in subscription order. Handlers may post, subscribe and unsubscribe: a new message goes to the back
// of the queue, a new subscriber starts with the next message, and one that has left is never called again. Once its
// buffers have grown, the bus allocates nothing. It belongs to one thread.
#pragma once

#include <weft/core/registration.hpp>
#include <weft/messaging/message.hpp>

#include <functional>
#include <memory>
#include <optional>

namespace weft {

class Bus;

namespace detail {
/// Drops the messages and subscriptions made by a library that is about to close. `isInLibrary` takes an address.
void forgetLibrary(Bus& bus, const std::function<bool(const void*)>& isInLibrary);
} // namespace detail

/// Keeps a handler subscribed for as long as it lives. It may outlive the bus.
using Subscription = Registration;

/// A message of any type, as an observer sees it. It lasts only for that call.
class AnyMessage {
public:
    /// Only the bus makes these.
    AnyMessage(const detail::MessageType& type, Channel channel, const void* data)
        : type_(type), channel_(channel), data_(data) {}

    /// Its type's `kName`.
    [[nodiscard]] std::string_view name() const { return type_.name; }
    /// What it was posted on.
    [[nodiscard]] Channel channel() const { return channel_; }
    /// The message, if it is a T; else null.
    template <Message T>
    [[nodiscard]] const T* as() const {
        return type_.id == detail::kMessageType<T>.id && type_.size == sizeof(T) ? static_cast<const T*>(data_)
                                                                                 : nullptr;
    }
    /// Calls its own `describe`, if it has one.
    void describe(StateVisitor& visitor) const { type_.describe(data_, visitor); }

private:
    const detail::MessageType& type_;
    Channel channel_;
    const void* data_;
};

/// Carries typed messages between parts that do not know each other.
class Bus {
public:
    /// The longest chain of messages, each posted by a handler of the one before, in one delivery.
    static constexpr std::size_t kMaxChain = 1000;
    /// The most memory that messages waiting for one delivery may take, and the most that delayed ones may.
    static constexpr std::size_t kMaxQueuedBytes = std::size_t{256} << 20U;

    /// While one lives, the code that runs is that of the service or behaviour with this name, which must outlive it.
    class Turn {
    public:
        Turn(Bus& bus, const std::string& name) : actor_(bus.actor_), before_(std::exchange(actor_, &name)) {}
        Turn(const Turn&) = delete;
        Turn& operator=(const Turn&) = delete;
        ~Turn() { actor_ = before_; }

    private:
        const std::string*& actor_;
        const std::string* before_;
    };

    Bus();
    Bus(const Bus&) = delete;
    Bus& operator=(const Bus&) = delete;
    ~Bus();

    /// Queues a message for the next delivery.
    template <Message T>
    void post(Channel channel, T message) {
        const detail::MessageType* type = &detail::kMessageType<T>;
        if (!hasRoomFor(type, channel)) [[unlikely]] {
            openRun(*type, channel);
        }
        detail::MessageRun& run = *open_;
        run.end =
            reinterpret_cast<std::byte*>(std::construct_at(reinterpret_cast<T*>(run.end), std::move(message)) + 1);
    }
    /// Queues a message on channel 0.
    template <Message T>
    void post(T message) {
        post(Channel(), std::move(message));
    }

    /// Queues a message for the first delivery of the step that is `steps` after this one; 0 is the same as `post`.
    template <Message T>
    void postAfter(std::uint64_t steps, Channel channel, T message) {
        if (steps == 0) {
            post(channel, std::move(message));
        } else {
            postDelayed(detail::kMessageType<T>, steps, channel, &message);
        }
    }
    /// `postAfter` on channel 0.
    template <Message T>
    void postAfter(std::uint64_t steps, T message) {
        postAfter(steps, Channel(), std::move(message));
    }

    /// Calls `handler(message)` or `handler(message, channel)` for each T on one channel.
    template <Message T, class Function>
    Subscription subscribe(Channel channel, Function handler) {
        return add(detail::kMessageType<T>, channel,
                   std::make_unique<detail::TypedHandler<T, Function>>(std::move(handler)));
    }
    /// Calls `handler` for each T on any channel.
    template <Message T, class Function>
    Subscription subscribe(Function handler) {
        return add(detail::kMessageType<T>, std::nullopt,
                   std::make_unique<detail::TypedHandler<T, Function>>(std::move(handler)));
    }

    /// The service or behaviour whose code is running, or empty. Keep it with a callback, to name that in an error.
    [[nodiscard]] std::string actor() const;

    /// For tools: shows `observer` every message that is delivered, ahead of its subscribers. It does not count for
    /// `isHeard`, and must not use the bus.
    Subscription observe(std::function<void(const AnyMessage&)> observer);

    /// Whether anyone would get a T on `channel`, for messages that are costly to make.
    template <Message T>
    [[nodiscard]] bool isHeard(Channel channel) const {
        return isHeard(detail::kMessageType<T>, channel);
    }

    /// Delivers until nothing is queued. Throws, naming the message, if a handler throws or a limit is passed; what was
    /// queued for this delivery is then dropped. `whenEmpty` is called each time the queue runs empty, and may post.
    void deliver(const std::function<void()>& whenEmpty = {});
    /// Whether `deliver` has anything to do.
    [[nodiscard]] bool hasQueued() const { return open_->type != nullptr; }
    /// Begins the next step: the delayed messages that are due join the queue, in posting order.
    void advance();
    /// The first half of `advance`, for a host, where a pause may begin or end between steps: ends a step.
    void countStep();
    /// The second half of `advance`: queues what is due, ahead of what was posted since `countStep`, once a step. In a
    /// pause, the step does not count for the messages that are held.
    void startStep(bool isPaused);
    /// For as long as the result lives, a pause holds each delayed message for which `isHeld` is true. That function
    /// must not use the bus.
    Registration holdInPause(std::function<bool(const AnyMessage&)> isHeld);
    /// Drops every message that is queued or delayed. Not for a handler to call.
    void dropWaiting();
    /// How many messages wait for a later step.
    [[nodiscard]] std::size_t delayedCount() const;
    /// Shows each message that is queued or delayed, in the order of delivery, and in how many steps it is due.
    void forEachWaiting(const std::function<void(const AnyMessage&, std::uint64_t steps)>& show) const;

private:
    friend void detail::forgetLibrary(Bus& bus, const std::function<bool(const void*)>& isInLibrary);

    /// Moves a message to the end of the queue.
    void enqueue(const detail::MessageType& type, Channel channel, void* message);
    void enqueueDue();
    [[nodiscard]] bool hasRoomFor(const detail::MessageType* type, Channel channel) const {
        return open_->type == type && open_->channel == channel && open_->end != open_->limit;
    }
    void openRun(const detail::MessageType& type, Channel channel);
    void postDelayed(const detail::MessageType& type, std::uint64_t steps, Channel channel, void* message);
    Subscription add(const detail::MessageType& type, std::optional<Channel> channel,
                     std::unique_ptr<detail::Handler> handler);
    [[nodiscard]] bool isHeard(const detail::MessageType& type, Channel channel) const;

    /// Keeps the queues and the subscriber tables out of a header that every service includes.
    struct State;
    std::unique_ptr<State> state_;
    /// The last run of the queue, or an empty one.
    detail::MessageRun* open_;
    const std::string* actor_ = nullptr;
};

} // namespace weft
