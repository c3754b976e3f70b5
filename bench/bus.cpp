// Queues 1,000 messages of 16 bytes and then delivers them, with Weft's bus and with Boost.Signals2 behind a vector.
// Each subscriber is a handler of its own type, as in a game, and its total is checked against the arithmetic.
#include "comparison.hpp"

#include <weft/messaging/bus.hpp>

#include <benchmark/benchmark.h>
#include <boost/signals2/signal.hpp>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace {

constexpr std::uint64_t kMessages = 1000;

struct Hit {
    static constexpr std::string_view kName = "Hit";
    std::uint64_t target = 0;
    std::uint64_t damage = 0;
};

class WeftQueue {
public:
    template <class Handler>
    void subscribe(Handler handler) {
        subscriptions_.push_back(bus_.subscribe<Hit>(kChannel, handler));
    }
    void post(Hit hit) { bus_.post(kChannel, hit); }
    void deliver() { bus_.deliver(); }

private:
    static constexpr weft::Channel kChannel = weft::Channel::named("combat");

    weft::Bus bus_;
    std::vector<weft::Subscription> subscriptions_;
};

class Signals2Queue {
public:
    template <class Handler>
    void subscribe(Handler handler) {
        signal_.connect(handler);
    }
    void post(Hit hit) { queue_.push_back(hit); }
    void deliver() {
        for (const Hit& hit : queue_) {
            signal_(hit);
        }
        queue_.clear();
    }

private:
    boost::signals2::signal<void(const Hit&)> signal_;
    std::vector<Hit> queue_;
};

template <class Queue, std::size_t Subscribers>
void postAndDeliver(benchmark::State& state) {
    Queue queue;
    std::array<std::uint64_t, Subscribers> totals{};
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        (queue.subscribe([total = &totals[Index]](const Hit& hit) { *total += hit.target + hit.damage * (Index + 1); }),
         ...);
    }(std::make_index_sequence<Subscribers>());

    for ([[maybe_unused]] const auto round : state) {
        for (std::uint64_t index = 0; index < kMessages; ++index) {
            queue.post({index, 3});
        }
        queue.deliver();
    }

    const auto rounds = static_cast<std::uint64_t>(state.iterations());
    for (std::size_t index = 0; index < Subscribers; ++index) {
        if (totals[index] != rounds * (kMessages * (kMessages - 1) / 2 + kMessages * 3 * (index + 1))) {
            state.SkipWithError("a subscriber did not get each message once");
        }
    }
    state.counters["messages"] = kMessages;
}

} // namespace

int main(int argc, char** argv) {
    benchmark::RegisterBenchmark("weft/1", postAndDeliver<WeftQueue, 1>);
    benchmark::RegisterBenchmark("weft/4", postAndDeliver<WeftQueue, 4>);
    benchmark::RegisterBenchmark("signals2/1", postAndDeliver<Signals2Queue, 1>);
    benchmark::RegisterBenchmark("signals2/4", postAndDeliver<Signals2Queue, 4>);
    return weft::bench::compare(argc, argv,
                                {{"signals2/1", "weft/1", "at least 10"}, {"signals2/4", "weft/4", "at least 10"}});
}
