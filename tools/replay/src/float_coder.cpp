#include "float_coder.hpp"

#include "block_file.hpp"

#include <weft/core/diagnostics.hpp>

#include <algorithm>
#include <bit>
#include <utility>

namespace weft::detail {
namespace {

/// Room for every position of a 16-bit stick. A dictionary that outgrows this is cleared.
constexpr std::size_t kMaxDictionary = std::size_t{1} << 17U;
constexpr std::uint32_t kSignBit = 1U << 31U;
/// Written instead of an index, for a float that is not in the dictionary yet.
constexpr std::uint64_t kNewNumber = 0;

std::uint32_t keyOf(float number) {
    const auto bits = std::bit_cast<std::uint32_t>(number);
    return (bits & kSignBit) != 0 ? ~bits : bits | kSignBit;
}

float numberOf(std::uint32_t key) {
    return std::bit_cast<float>((key & kSignBit) != 0 ? key & ~kSignBit : ~key);
}

/// Maps the differences 0, -1, 1, -2 and so on to 0, 1, 2, 3.
std::uint32_t zigzag(std::uint32_t difference) {
    return (difference << 1U) ^ (0 - (difference >> 31U));
}

std::uint32_t unzigzag(std::uint64_t code) {
    return static_cast<std::uint32_t>((code >> 1U) ^ (0 - (code & 1U)));
}

std::uint32_t indexOf(const FloatDictionary& dictionary, std::uint32_t key) {
    return static_cast<std::uint32_t>(std::ranges::lower_bound(dictionary, key) - dictionary.begin());
}

void insertKey(FloatDictionary& dictionary, std::uint32_t key) {
    if (dictionary.size() == kMaxDictionary) {
        dictionary.clear();
    }
    dictionary.insert(dictionary.begin() + indexOf(dictionary, key), key);
}

} // namespace

std::uint32_t FloatCoder::predictedIndex(const FloatDictionary& dictionary) const {
    return 2 * indexOf(dictionary, last_) - indexOf(dictionary, beforeLast_);
}

void FloatCoder::put(float number, FloatDictionary& dictionary, std::string& indices, std::string& newNumbers) {
    const std::uint32_t key = keyOf(number);
    if (const std::uint32_t index = indexOf(dictionary, key); index < dictionary.size() && dictionary[index] == key) {
        putVarint(indices, std::uint64_t{zigzag(index - predictedIndex(dictionary))} + 1);
    } else {
        putVarint(indices, kNewNumber);
        putVarint(newNumbers, zigzag(key - predictedKey()));
        insertKey(dictionary, key);
    }
    beforeLast_ = std::exchange(last_, key);
}

float FloatCoder::take(FloatDictionary& dictionary, std::string_view& indices, std::string_view& newNumbers) {
    std::uint32_t key = 0;
    if (const std::uint64_t code = takeVarint(indices); code == kNewNumber) {
        key = predictedKey() + unzigzag(takeVarint(newNumbers));
        insertKey(dictionary, key);
    } else if (const std::uint32_t index = predictedIndex(dictionary) + unzigzag(code - 1); index < dictionary.size()) {
        key = dictionary[index];
    } else {
        throw Error("an event refers to a number that no earlier one had");
    }
    beforeLast_ = std::exchange(last_, key);
    return numberOf(key);
}

} // namespace weft::detail
