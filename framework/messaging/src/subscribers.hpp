#pragma once

#include <weft/core/registration.hpp>
#include <weft/messaging/message.hpp>

#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

namespace weft::detail {

/// The subscribers, by message type and channel. Shared, so that a subscription can tell that the bus has gone.
class Subscribers : public std::enable_shared_from_this<Subscribers> {
public:
    Registration add(const MessageType& type, std::optional<Channel> channel, std::unique_ptr<Handler> handler);
    [[nodiscard]] bool isHeard(const MessageType& type, Channel channel) const;
    /// Hands each message of the run to each of its subscribers.
    void dispatch(const MessageRun& run);
    /// The owner of the handler that is running. Delivery is too hot to note which that is, so this is empty unless the
    /// message's subscribers have one owner.
    [[nodiscard]] std::string runningOwner() const;
    /// Removes the subscribers whose type `matches`.
    void forget(const std::function<bool(const void*)>& matches);

private:
    struct Subscriber {
        const MessageType* type = nullptr;
        std::unique_ptr<Handler> handler;
    };
    /// By serial number, which is the order of subscription.
    using List = std::map<std::uint64_t, Subscriber>;
    struct Topic {
        List anyChannel;
        std::unordered_map<std::uint64_t, List> byChannel;
    };

    void remove(std::uint64_t typeId, std::optional<Channel> channel, std::uint64_t serial);
    void findTargets(const MessageRun& run);
    void dispatchToTargets(const MessageRun& run);

    std::unordered_map<std::uint64_t, Topic> topics_;
    std::uint64_t nextSerial_ = 0;
    std::vector<Target> targets_;
    /// The cached result of `runningOwner` for `targets_`.
    mutable std::optional<std::string> targetsOwner_;
    bool isDispatching_ = false;
    bool hasChanged_ = false;
    /// Handlers that left during a dispatch, one of which may still be running.
    std::vector<std::unique_ptr<Handler>> removedDuringDispatch_;
};

} // namespace weft::detail
