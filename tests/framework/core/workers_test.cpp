#include <weft/core/workers.hpp>

#include <gtest/gtest.h>

#include <stdexcept>
#include <thread>
#include <vector>

namespace weft {
namespace {

TEST(Workers, RangesCoverEachItemOnceOnAnyNumberOfThreads) {
    for (const unsigned threads : {0U, 1U, 2U, 1000U}) {
        Workers workers(threads);
        for (const std::size_t count : {0U, 1U, 7U, 10007U}) {
            for (const std::size_t grain : {0U, 64U}) {
                std::vector<int> visits(count);
                workers.forEachRange(count, grain, [&visits](std::size_t begin, std::size_t end) {
                    for (; begin < end; ++begin) {
                        ++visits.at(begin);
                    }
                });
                EXPECT_EQ(visits, std::vector<int>(count, 1));
            }
        }
    }
}

TEST(Workers, OneThreadOrOneGrainIsOneCallOnTheCallersThread) {
    for (const auto& [threads, grain] : {std::pair(1U, 1U), std::pair(2U, 100U)}) {
        std::vector<std::thread::id> callers;
        Workers(threads).forEachRange(100, grain,
                                      [&](std::size_t, std::size_t) { callers.push_back(std::this_thread::get_id()); });
        EXPECT_EQ(callers, std::vector{std::this_thread::get_id()});
    }
}

TEST(Workers, AnExceptionReachesTheCaller) {
    const auto failAtTheEnd = [](std::size_t, std::size_t end) {
        if (end == 1000) {
            throw std::range_error("last");
        }
    };
    EXPECT_THROW(Workers(2).forEachRange(1000, 1, failAtTheEnd), std::range_error);
}

} // namespace
} // namespace weft
