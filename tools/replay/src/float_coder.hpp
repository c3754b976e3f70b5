// Stores a device's floats exactly, in about a byte each. They come from a small set, of pixels or of a stick's
// positions, and move smoothly across it. So each is stored as its index in the sorted dictionary of the floats seen
// before, less the index that is extrapolated from the last two. Only integers are computed, so every build reads the
// same floats back.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// The floats that have been seen, as sorted integer keys that have the same order as the floats.
using FloatDictionary = std::vector<std::uint32_t>;

/// Encodes or decodes one series of floats. Several series may share a dictionary.
class FloatCoder {
public:
    void put(float number, FloatDictionary& dictionary, std::string& indices, std::string& newNumbers);
    /// Throws for what `put` cannot have written.
    [[nodiscard]] float take(FloatDictionary& dictionary, std::string_view& indices, std::string_view& newNumbers);

private:
    [[nodiscard]] std::uint32_t predictedIndex(const FloatDictionary& dictionary) const;
    [[nodiscard]] std::uint32_t predictedKey() const { return 2 * last_ - beforeLast_; }

    std::uint32_t last_ = 0;
    std::uint32_t beforeLast_ = 0;
};

} // namespace weft::detail
