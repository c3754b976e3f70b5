#pragma once

#include "finite_check.hpp"
#include "memory_trend.hpp"

#include <weft/graphics/graphics.hpp>

namespace weft::detail {

/// The part of a soak that its replay repeats. Each check throws if it fails.
class SoakChecks final : public Service {
public:
    static constexpr std::string_view kName = "Soak";
    /// The message of that failure. The figures differ from run to run, so they are in its hint.
    static constexpr std::string_view kGrowth = "memory keeps growing";

    SoakChecks(Context& context, World& world, Graphics& graphics)
        : context_(context), graphics_(graphics), numbers_(world) {}

    /// Checks the state at the start or after a step. Now and then it draws a frame, and notes the memory.
    void checkStep(const Host& host);
    /// Checks that memory has not kept growing by over `slack` bytes.
    void checkMemory(std::uint64_t slack) const;
    /// `[Soak] MemorySlack`, in bytes.
    [[nodiscard]] std::uint64_t slack() const;
    [[nodiscard]] const MemoryTrend& memory() const { return memory_; }

private:
    void drawFrame(const Host& host);

    Context& context_;
    Graphics& graphics_;
    FiniteCheck numbers_;
    MemoryTrend memory_;
};

} // namespace weft::detail
