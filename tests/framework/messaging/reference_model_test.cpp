// The bus and a plain model of its contract play the same seeded script, in which handlers post, subscribe and
// unsubscribe. Each call draws from one random stream, so that any difference in order changes all that follows.
#include "messages.hpp"

#include <weft/core/random.hpp>

#include <gtest/gtest.h>

#include <deque>
#include <map>

namespace weft::testing {
namespace {

struct Letter {
    std::uint64_t type = 0;
    std::uint64_t channel = 0;
    int number = 0;
};

using Listener = std::function<void(const Letter&)>;

class ModelPost {
public:
    void post(std::uint64_t delay, const Letter& letter) {
        if (delay == 0) {
            queue_.push_back(letter);
        } else {
            delayed_[step_ + delay].push_back(letter);
        }
    }
    void subscribe(std::uint64_t id, std::uint64_t type, std::optional<Channel> channel, Listener listener) {
        subscribers_[id] = {type, channel, std::move(listener)};
    }
    void unsubscribe(std::uint64_t id) { subscribers_.erase(id); }
    void finishStep() {
        for (; !queue_.empty(); queue_.pop_front()) {
            const Letter letter = queue_.front();
            for (const auto& [id, each] : std::map(subscribers_)) {
                const bool isOnChannel = !each.channel || each.channel->id == letter.channel;
                if (subscribers_.contains(id) && each.type == letter.type && isOnChannel) {
                    each.listener(letter);
                }
            }
        }
        queue_ = delayed_[++step_];
    }

private:
    struct Subscriber {
        std::uint64_t type = 0;
        std::optional<Channel> channel;
        Listener listener;
    };

    std::map<std::uint64_t, Subscriber> subscribers_;
    std::deque<Letter> queue_;
    std::map<std::uint64_t, std::deque<Letter>> delayed_;
    std::uint64_t step_ = 0;
};

class BusPost {
public:
    void post(std::uint64_t delay, const Letter& letter) {
        withType(letter.type, [&]<class T>(T*) { bus_.postAfter(delay, Channel{letter.channel}, T{letter.number}); });
    }
    void subscribe(std::uint64_t id, std::uint64_t type, std::optional<Channel> channel, const Listener& listener) {
        withType(type, [&]<class T>(T*) {
            const auto handler = [type, listener](const T& message, Channel heardOn) {
                EXPECT_EQ(reinterpret_cast<std::uintptr_t>(&message) % alignof(T), 0U);
                listener({type, heardOn.id, message.number});
            };
            subscriptions_[id] = channel ? bus_.subscribe<T>(*channel, handler) : bus_.subscribe<T>(handler);
        });
    }
    void unsubscribe(std::uint64_t id) { subscriptions_.erase(id); }
    void finishStep() {
        bus_.deliver();
        bus_.advance();
    }

private:
    template <class Work>
    static void withType(std::uint64_t type, const Work& work) {
        if (type == 0) {
            work(static_cast<Ping*>(nullptr));
        } else if (type == 1) {
            work(static_cast<Parcel*>(nullptr));
        } else {
            work(static_cast<Freight*>(nullptr));
        }
    }

    Bus bus_;
    std::map<std::uint64_t, Subscription> subscriptions_;
};

template <class Post>
class RandomScript {
public:
    /// Who heard what, in order.
    using Log = std::vector<std::array<std::uint64_t, 4>>;

    explicit RandomScript(std::uint64_t seed) : random_(seed, "script"), types_(1 + seed % 3) {}

    Log play() {
        for (int step = 0; step < 12; ++step) {
            actionsLeft_ = 30;
            for (int action = 0; action < 6; ++action) {
                act();
            }
            post_.finishStep();
            log_.emplace_back();
        }
        return log_;
    }

private:
    void act() {
        const std::uint64_t choice = random_.below(10);
        const std::uint64_t type = random_.below(types_);
        const std::uint64_t channel = random_.below(2);
        if (choice < 4) {
            const std::uint64_t delay = choice == 0 ? random_.below(4) : 0;
            for (std::uint64_t count = 1 + random_.below(4); count > 0; --count) {
                post_.post(delay, {type, channel, ++posted_});
            }
        } else if (choice < 6) {
            const std::uint64_t id = ++subscribed_;
            const auto only = choice == 4 ? std::optional(Channel{channel}) : std::nullopt;
            post_.subscribe(id, type, only, [this, id](const Letter& letter) { hear(id, letter); });
        } else {
            post_.unsubscribe(subscribed_ - random_.below(6));
        }
    }

    void hear(std::uint64_t id, const Letter& letter) {
        log_.push_back({id, letter.type, letter.channel, static_cast<std::uint64_t>(letter.number)});
        while (actionsLeft_ > 0 && random_.below(3) == 0) {
            --actionsLeft_;
            act();
        }
    }

    Random random_;
    std::uint64_t types_;
    Post post_;
    Log log_;
    std::uint64_t subscribed_ = 0;
    int posted_ = 0;
    int actionsLeft_ = 0;
};

TEST(Bus, AgreesWithAPlainModelWhileHandlersPostSubscribeAndUnsubscribe) {
    std::size_t calls = 0;
    for (std::uint64_t seed = 0; seed < 120; ++seed) {
        const auto expected = RandomScript<ModelPost>(seed).play();
        ASSERT_EQ(RandomScript<BusPost>(seed).play(), expected) << "seed " << seed;
        calls += expected.size();
    }
    EXPECT_GT(calls, 20000U);
}

} // namespace
} // namespace weft::testing
