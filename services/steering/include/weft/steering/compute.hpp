// What the kernels run on. Their results are the same, bit for bit, on every choice.
#pragma once

#include <weft/core/workers.hpp>

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// An instruction set: x86-64's, narrowest first, and then 64-bit Arm's.
enum class Simd { Scalar, Sse4, Avx2, Avx512, Neon };

/// The instruction sets that this processor has, narrowest first. Scalar is always one.
[[nodiscard]] std::vector<Simd> supportedSimd();
/// The words that `simdNamed` knows: each set's, in the order of Simd, and then `auto`.
[[nodiscard]] const std::vector<std::string>& simdNames();
/// The set with this name, in any letter case; `auto` is the widest that this processor has.
[[nodiscard]] std::optional<Simd> simdNamed(std::string_view name);

/// Threads and an instruction set, which must be a supported one.
struct Compute {
    Workers& workers;
    Simd simd = Simd::Scalar;
};

} // namespace weft
