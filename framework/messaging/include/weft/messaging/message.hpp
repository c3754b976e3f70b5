// What a message is, and the forms in which the bus holds messages and handlers without knowing their types.
#pragma once

#include <weft/messaging/channel.hpp>

#include <concepts>
#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <type_traits>

namespace weft {

class StateVisitor;

/// Any movable struct with `static constexpr std::string_view kName`. The name is what identifies the type. Its
/// move constructor and destructor must not use the bus. With `void describe(StateVisitor&) const`, tools show its
/// fields, and the state hash covers them while it waits for a later step.
template <class T>
concept Message = std::is_move_constructible_v<T> && alignof(T) <= 64 && requires {
    { T::kName } -> std::convertible_to<std::string_view>;
};

namespace detail {

struct MessageType {
    std::string_view name;
    std::uint64_t id;
    std::size_t size;
    std::size_t alignment;
    void (*moveTo)(void* from, void* to);
    void (*destroy)(void* first, std::size_t count);
    void (*describe)(const void* message, StateVisitor& visitor);
};

/// Hidden, so that each library has its own copy, whose address tells which library's code queued a message.
template <Message T>
[[gnu::visibility("hidden")]] inline constexpr MessageType kMessageType{
    T::kName,
    hashName(T::kName),
    sizeof(T),
    alignof(T),
    [](void* from, void* to) { std::construct_at(static_cast<T*>(to), std::move(*static_cast<T*>(from))); },
    [](void* first, std::size_t count) { std::destroy_n(static_cast<T*>(first), count); },
    []([[maybe_unused]] const void* message, [[maybe_unused]] StateVisitor& visitor) {
        if constexpr (requires(const T& own) { own.describe(visitor); }) {
            static_cast<const T*>(message)->describe(visitor);
        }
    }};

/// Neighbouring messages of one type on one channel. Messages are added at `end` until it reaches `limit`.
struct MessageRun {
    const MessageType* type = nullptr;
    Channel channel;
    std::byte* begin = nullptr;
    std::byte* end = nullptr;
    std::byte* limit = nullptr;
};

class Handler;

/// A subscriber of the run being delivered. The handler is null once it has left.
struct Target {
    std::uint64_t serial = 0;
    Handler* handler = nullptr;
};

class Handler {
public:
    Handler() = default;
    Handler(const Handler&) = delete;
    Handler& operator=(const Handler&) = delete;
    virtual ~Handler() = default;

    virtual void handle(const std::byte* message, Channel channel) = 0;
    /// Hands each message from `next` on to this handler and then to the others, until `stop` is set. Returns the first
    /// that is left. The loop is here so that one call is inlined, and the rest are likely to stay in their own
    /// library: calls between libraries are slower.
    virtual const std::byte* handleRun(const MessageRun& run, const std::byte* next, std::span<const Target> others,
                                       const bool& stop) = 0;

    /// Who subscribed, if that is known.
    std::string owner;

protected:
    /// In a catch block: throws an Error that names the message and the owner.
    [[noreturn]] void fail(std::string_view message) const;
};

template <class T, class Function>
class TypedHandler final : public Handler {
public:
    explicit TypedHandler(Function function) : function_(std::move(function)) {}

    void handle(const std::byte* message, Channel channel) override {
        try {
            if constexpr (std::is_invocable_v<Function&, const T&>) {
                function_(*reinterpret_cast<const T*>(message));
            } else {
                function_(*reinterpret_cast<const T*>(message), channel);
            }
        } catch (...) {
            fail(T::kName);
        }
    }

    const std::byte* handleRun(const MessageRun& run, const std::byte* next, std::span<const Target> others,
                               const bool& stop) override {
        const Channel channel = run.channel;
        for (const std::byte* const end = run.end; next != end && !stop; next += sizeof(T)) {
            handle(next, channel);
            // Unrolled, subscribers are called from places of their own, which a processor predicts more cheaply.
#pragma GCC unroll 4
            for (const Target& other : others) {
                if (other.handler != nullptr) [[likely]] {
                    other.handler->handle(next, channel);
                }
            }
        }
        return next;
    }

private:
    Function function_;
};

} // namespace detail
} // namespace weft
