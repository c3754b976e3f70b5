#include "messages.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <new>

namespace {

std::size_t allocationCount = 0;

} // namespace

void* operator new(std::size_t size, std::align_val_t alignment) {
    ++allocationCount;
    void* memory = nullptr;
    if (posix_memalign(&memory, std::max(static_cast<std::size_t>(alignment), sizeof(void*)), size) != 0) {
        throw std::bad_alloc();
    }
    return memory;
}

void* operator new(std::size_t size) {
    return operator new(size, std::align_val_t{alignof(std::max_align_t)});
}

void operator delete(void* memory) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
    std::free(memory);
}

namespace weft::testing {
namespace {

TEST(Bus, AllocatesNothingInSteadyState) {
    Bus bus;
    int heard = 0;
    const auto count = [&heard](const auto&) { ++heard; };
    const Subscription answering = bus.subscribe<Ping>(Channel{1}, [&bus](const Ping&) { bus.post(Parcel{}); });
    const Subscription pings = bus.subscribe<Ping>(count);
    const Subscription parcels = bus.subscribe<Parcel>(count);
    const Subscription freight = bus.subscribe<Freight>(count);
    const auto allocationsOfSteps = [&](int steps) {
        const std::size_t before = allocationCount;
        heard = 0;
        for (; steps > 0; --steps) {
            for (std::uint64_t index = 0; index < 3000; ++index) {
                bus.postAfter(index % 3, Channel{index % 2}, Ping{});
            }
            bus.post(Freight{});
            bus.postAfter(2, Freight{});
            bus.deliver([&heard] { ++heard; });
            bus.advance();
        }
        return allocationCount - before;
    };
    EXPECT_GT(allocationsOfSteps(4), 0U);
    EXPECT_EQ(allocationsOfSteps(10), 0U);
    EXPECT_EQ(heard, 10 * (3000 + 1500 + 2 + 1));
}

} // namespace
} // namespace weft::testing
