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
    (channel ? topic.byChannel[channel->id] : topic.everywhere).emplace(serial, Subscriber{&type, std::move(handler)});
    hasChanged_ = true;
    return Registration([weak = weak_from_this(), typeId = type.id, channel, serial] {
        if (const auto self = weak.lock()) {
            self->remove(typeId, channel, serial);
        }
    });
}

void Subscribers::remove(std::uint64_t typeId, std::optional<Channel> channel, std::uint64_t serial) {
    Topic& topic = topics_[typeId];
    List& list = channel ? topic.byChannel[channel->id] : topic.everywhere;
    // The handler dies last, when the lists are in order again: it may own other subscriptions.
    auto node = list.extract(serial);
    if (channel && list.empty()) {
        topic.byChannel.erase(channel->id);
    }
    if (node && isDispatching_) {
        const auto target = std::ranges::lower_bound(targets_, serial, {}, &Target::serial);
        if (target != targets_.end() && target->serial == serial) {
            // While the leaver still counts, since it may be the one that is running.
            static_cast<void>(runningOwner());
            target->handler = nullptr;
            hasChanged_ = true;
        }
        retired_.push_back(std::move(node.mapped().handler));
    }
}

bool Subscribers::isHeard(const MessageType& type, Channel channel) const {
    const auto topic = topics_.find(type.id);
    return topic != topics_.end() &&
           (!topic->second.everywhere.empty() || topic->second.byChannel.contains(channel.id));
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
    take(topic->second.everywhere);
    if (const auto list = topic->second.byChannel.find(run.channel.id); list != topic->second.byChannel.end()) {
        take(list->second);
        if (!topic->second.everywhere.empty()) {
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
        next = targets_.front().handler->leadRun(run, next, std::span(targets_).subspan(1), hasChanged_);
    }
}

void Subscribers::dispatch(const MessageRun& run) {
    const auto finish = [this] {
        isDispatching_ = false;
        retired_.clear();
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
    struct Leaver {
        std::uint64_t typeId = 0;
        std::optional<Channel> channel;
        std::uint64_t serial = 0;
    };
    std::vector<Leaver> leavers;
    const auto collect = [&](const List& list, std::optional<Channel> channel) {
        for (const auto& [serial, subscriber] : list) {
            if (matches(subscriber.type)) {
                leavers.push_back({subscriber.type->id, channel, serial});
            }
        }
    };
    for (const auto& [id, topic] : topics_) {
        collect(topic.everywhere, std::nullopt);
        for (const auto& [channel, list] : topic.byChannel) {
            collect(list, Channel{channel});
        }
    }
    std::ranges::sort(leavers, {}, &Leaver::serial);
    for (const Leaver& leaver : leavers) {
        remove(leaver.typeId, leaver.channel, leaver.serial);
    }
}

} // namespace weft::detail
