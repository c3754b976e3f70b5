// Comparing assets would miss the cache twice a comparison. So small keys are sorted, each with sixteen bytes of a
// name; keys that tie take the next sixteen; and each asset then moves once.
#include "name_order.hpp"

#include "asset_traits.hpp"
#include "folded_text.hpp"
#include "position_table.hpp"
#include "side_by_side.hpp"

#include <boost/endian/conversion.hpp>

#include <algorithm>
#include <utility>

namespace weft::detail {
namespace {

constexpr std::size_t kKeyBytes = 16;
/// Fewer keys than this are not worth a second thread.
constexpr std::size_t kKeysPerTask = 8192;

struct NameKey {
    std::uint64_t high = 0;
    std::uint64_t low = 0;
    Position position = 0;

    void fill(std::string_view name, std::size_t offset) {
        const FoldedText folded(name);
        const std::string_view rest = folded.view().substr(std::min(offset, folded.view().size()));
        std::array<std::uint64_t, 2> words{};
        rest.copy(reinterpret_cast<char*>(words.data()), kKeyBytes);
        high = boost::endian::big_to_native(words[0]);
        low = boost::endian::big_to_native(words[1]);
    }
    friend bool operator<(const NameKey& a, const NameKey& b) {
        return a.high != b.high ? a.high < b.high : a.low < b.low;
    }
};

void sortKeys(std::span<NameKey> keys, Workers& workers) {
    if (keys.size() <= kKeysPerTask) {
        std::ranges::sort(keys, std::less());
        return;
    }
    const auto middle = keys.begin() + std::ssize(keys) / 2;
    std::nth_element(keys.begin(), middle, keys.end());
    runSideBySide(workers, [&] { std::sort(keys.begin(), middle); }, [&] { std::sort(middle, keys.end()); });
}

void orderKeys(std::span<NameKey> keys, std::size_t offset, const std::vector<AssetInfo>& assets, Workers& workers) {
    workers.forEachRange(keys.size(), kKeysPerTask, [&](std::size_t begin, std::size_t end) {
        for (NameKey& key : keys.subspan(begin, end - begin)) {
            key.fill(assets[key.position].name, offset);
        }
    });
    sortKeys(keys, workers);
    for (auto first = keys.begin(); first != keys.end();) {
        const auto last = std::find_if(first + 1, keys.end(), [&](const NameKey& key) { return *first < key; });
        if (last - first > 1 && (first->low & 0xFFU) != 0) {
            orderKeys({first, last}, offset + kKeyBytes, assets, workers);
        } else if (last - first > 1) {
            std::ranges::sort(first, last, {}, [&assets](const NameKey& key) {
                const AssetInfo& asset = assets[key.position];
                return std::tie(asset.traits->type, asset.traits->variants, asset.path, asset.root());
            });
        }
        first = last;
    }
}

} // namespace

void sortByName(std::vector<AssetInfo>& assets, Workers& workers) {
    std::vector<NameKey> keys(assets.size());
    for (Position at = 0; at < keys.size(); ++at) {
        keys[at].position = at;
    }
    orderKeys(keys, 0, assets, workers);
    std::vector<Position> sources(keys.size());
    std::ranges::transform(keys, sources.begin(), &NameKey::position);
    keys = std::vector<NameKey>();
    // In place, along each cycle of the permutation, so that there is never a second list of assets.
    for (Position start = 0; start < sources.size(); ++start) {
        if (sources[start] == start) {
            continue;
        }
        AssetInfo first = std::move(assets[start]);
        Position hole = start;
        for (; sources[hole] != start; hole = std::exchange(sources[hole], hole)) {
            assets[hole] = std::move(assets[sources[hole]]);
        }
        assets[hole] = std::move(first);
        sources[hole] = hole;
    }
}

} // namespace weft::detail
