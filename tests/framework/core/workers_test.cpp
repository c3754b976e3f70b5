#include "../../../framework/core/src/plain_threads.hpp"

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

TEST(PlainThreads, CoverEachItemOnceAndGiveNeighbouringRangesToDifferentThreads) {
    for (const std::size_t count : {2U, 7U, 10007U}) {
        std::vector<std::vector<std::thread::id>> visitors(count);
        std::vector<char> isFirst(count);
        detail::runOnPlainThreads(3, count, 1, [&](std::size_t begin, std::size_t end) {
            for (isFirst.at(begin) = 1; begin < end; ++begin) {
                visitors.at(begin).push_back(std::this_thread::get_id());
            }
        });
        for (std::size_t item = 0; item < count; ++item) {
            ASSERT_EQ(visitors[item].size(), 1U);
            ASSERT_TRUE(item == 0 || (visitors[item] != visitors[item - 1]) == (isFirst[item] == 1));
        }
    }
}

TEST(PlainThreads, PassOnAnExceptionFromAnyOfThem) {
    for (const std::size_t failing : {0U, 1U}) {
        const auto body = [failing](std::size_t begin, std::size_t) {
            if (begin == failing) {
                throw std::range_error("this one");
            }
        };
        EXPECT_THROW(detail::runOnPlainThreads(2, 2, 0, body), std::range_error);
    }
}

} // namespace
} // namespace weft
