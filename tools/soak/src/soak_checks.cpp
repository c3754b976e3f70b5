#include "soak_checks.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// It shares no factor with the usual periods of a game.
constexpr std::uint64_t kStepsAFrame = 17;

} // namespace

void SoakChecks::drawFrame(const Host& host) {
    const std::vector<StatePart> before = host.stateParts();
    static_cast<void>(graphics_.draw(0.5F));
    for (const StatePart& part : host.stateParts()) {
        if (const auto old = std::ranges::find(before, part.name, &StatePart::name);
            old == before.end() || old->hash != part.hash) {
            throw Error("drawing changed the state of " + part.name, "a run with a window would not replay");
        }
    }
}

void SoakChecks::checkStep(const Host& host) {
    const std::uint64_t steps = context_.step();
    try {
        if (steps % kStepsAFrame == 0) {
            drawFrame(host);
        }
        if (context_.diagnostics().errorCount() > 0) {
            throw Error("the game reported an error");
        }
        if (const std::optional<std::string> number = numbers_.find(host)) {
            throw Error(*number);
        }
    } catch (...) {
        throw currentError(steps == 0 ? "before step 0, " : fmt::format("after step {}, ", steps - 1));
    }
    if (steps % MemoryTrend::kStepsASample == 0) {
        memory_.add(MemoryUse::now());
    }
}

void SoakChecks::checkMemory(std::uint64_t slack) const {
    if (const std::optional<std::string> growth = memory_.growth(slack)) {
        // A game may take so long to show each of its pictures and glyphs.
        constexpr std::uint64_t kShortRun = 50'000;
        const bool isInDoubt = context_.step() < kShortRun && slack == this->slack();
        throw Error(std::string(kGrowth),
                    *growth + (isInDoubt ? "; if that is a cache which still fills, a longer soak will pass" : ""));
    }
}

std::uint64_t SoakChecks::slack() const {
    return std::uint64_t{context_.config().get<std::uint32_t>("Soak.MemorySlack")} << 10U;
}

} // namespace weft::detail
