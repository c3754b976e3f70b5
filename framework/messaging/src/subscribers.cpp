#include "subscribers.hpp"

#include <weft/core/diagnostics.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <span>

namespace weft::detail {

void Handler::fail(std::string_view message) const {
    throw currentError(fmt::format("while delivering {}{}{}: ", message, owner.empty() ? "" : " to ", owner));
}

Registration Subscribers::add(const MessageType& type, std::optional<Channel> channel,
                              std::unique_ptr<Handler> handler) {
    Topic& topic = topics_[type.id];
    const std::uint64_t serial = nextSerial_++;
    (channel ? topic.byChannel[channel->id] : topic.anyChannel).emplace(serial, Subscriber{&type, std::move(handler)});
    hasChanged_ = true;
    return whileAlive(shared_from_this(),
                      [typeId = type.id, channel, serial](Subscribers& self) { self.remove(typeId, channel, serial); });
}

void Subscribers::remove(std::uint64_t typeId, std::optional<Channel> channel, std::uint64_t serial) {
    Topic& topic = topics_[typeId];
    List& list = channel ? topic.byChannel[channel->id] : topic.anyChannel;
    // The handler is destroyed last, when the lists are consistent again, since it may own other subscriptions.
    auto node = list.extract(serial);
    if (channel && list.empty()) {
        topic.byChannel.erase(channel->id);
    }
    if (node && isDispatching_) {
        const auto target = std::ranges::lower_bound(targets_, serial, {}, &Target::serial);
        if (target != targets_.end() && target->serial == serial) {
            // Cache the owner while this handler is still a target, since it may be the one that is running.
            static_cast<void>(runningOwner());
            target->handler = nullptr;
            hasChanged_ = true;
        }
        removedDuringDispatch_.push_back(std::move(node.mapped().handler));
    }
}

bool Subscribers::isHeard(const MessageType& type, Channel channel) const {
    const auto topic = topics_.find(type.id);
    return topic != topics_.end() &&
           (!topic->second.anyChannel.empty() || topic->second.byChannel.contains(channel.id));
}

void Subscribers::findTargets(const MessageRun& run) {
    targets_.clear();
    targetsOwner_.reset();
    hasChanged_ = false;
    const auto topic = topics_.find(run.type->id);
    if (topic == topics_.end()) {
        return;
    }
    const auto take = [&](const List& list) {
        for (const auto& [serial, subscriber] : list) {
            if (subscriber.type->size != run.type->size || subscriber.type->alignment != run.type->alignment) {
                throw Error(fmt::format("while delivering {}: two different types have this name", run.type->name),
                            "give each message type a kName of its own");
            }
            targets_.push_back({serial, subscriber.handler.get()});
        }
    };
    take(topic->second.anyChannel);
    if (const auto list = topic->second.byChannel.find(run.channel.id); list != topic->second.byChannel.end()) {
        take(list->second);
        if (!topic->second.anyChannel.empty()) {
            std::ranges::sort(targets_, {}, &Target::serial);
        }
    }
}

void Subscribers::dispatchToTargets(const MessageRun& run) {
    for (const std::byte* next = run.begin; next != run.end;) {
        findTargets(run);
        if (targets_.empty()) {
            return;
        }
        next = targets_.front().handler->handleRun(run, next, std::span(targets_).subspan(1), hasChanged_);
    }
}

void Subscribers::dispatch(const MessageRun& run) {
    const auto finish = [this] {
        isDispatching_ = false;
        removedDuringDispatch_.clear();
    };
    isDispatching_ = true;
    try {
        dispatchToTargets(run);
    } catch (...) {
        finish();
        throw;
    }
    finish();
}

std::string Subscribers::runningOwner() const {
    if (!isDispatching_ || targets_.empty()) {
        return "";
    }
    if (!targetsOwner_) {
        const std::string& first = targets_.front().handler->owner;
        const auto isSame = [&first](const Target& each) { return each.handler->owner == first; };
        targetsOwner_ = std::ranges::all_of(targets_, isSame) ? first : "";
    }
    return *targetsOwner_;
}

void Subscribers::forget(const std::function<bool(const void*)>& matches) {
    // By serial number, so that handlers are destroyed in the order of subscription.
    std::map<std::uint64_t, std::pair<std::uint64_t, std::optional<Channel>>> matching;
    const auto collect = [&](const List& list, std::optional<Channel> channel) {
        for (const auto& [serial, subscriber] : list) {
            if (matches(subscriber.type)) {
                matching[serial] = {subscriber.type->id, channel};
            }
        }
    };
    for (const auto& [id, topic] : topics_) {
        collect(topic.anyChannel, std::nullopt);
        for (const auto& [channel, list] : topic.byChannel) {
            collect(list, Channel{channel});
        }
    }
    for (const auto& [serial, typeAndChannel] : matching) {
        remove(typeAndChannel.first, typeAndChannel.second, serial);
    }
}

} // namespace weft::detail
