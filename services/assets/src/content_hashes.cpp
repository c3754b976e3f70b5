#include "content_hashes.hpp"

#include "asset_traits.hpp"
#include "parallel.hpp"
#include "progress_counter.hpp"
#include "root_files.hpp"

#include <weft/core/hash.hpp>

#include <map>

namespace weft::detail {
namespace {

/// Git may check text out with CRLF, so that reads as LF. Text is what git takes for it: no zero byte near the start.
std::uint64_t hashContent(std::string bytes) {
    static constexpr std::size_t kProbedBytes = 8000;
    if (std::string_view(bytes).substr(0, kProbedBytes).find('\0') == std::string_view::npos) {
        std::size_t length = std::min(bytes.find('\r'), bytes.size());
        for (std::size_t at = length; at < bytes.size(); ++at) {
            if (bytes[at] != '\r' || bytes[at + 1] != '\n') {
                bytes[length++] = bytes[at];
            }
        }
        bytes.resize(length);
    }
    return hashBytes(bytes);
}

} // namespace

HashedAssets ContentHashes::of(const std::vector<AssetInfo>& assets, const std::vector<Position>& wanted) {
    HashedAssets hashes(wanted.size());
    std::vector<std::uint64_t> cacheableStamps(wanted.size());
    std::map<std::string, Diagnostic> faults;
    std::mutex mutex;
    ProgressCounter counter(progress_, "reading", wanted.size());
    parallelFor(workers_, wanted.size(), 16, [&](std::size_t at) {
        counter.add(1);
        hashes[at].first = wanted[at];
        const AssetInfo& asset = assets[wanted[at]];
        const RootFiles& root = *asset.traits->root;
        const FileStamp stamp = root.stampOf(asset.path);
        if (const auto known = byStamp_.find(stamp.value); known != byStamp_.end()) {
            hashes[at].second = known->second;
            return;
        }

        try {
            hashes[at].second = hashContent(asset.read());
            cacheableStamps[at] = stamp.isRecent || root.isPack() ? 0 : stamp.value;
        } catch (const Error& error) {
            if (root.stampOf(asset.path).value != 0) {
                const std::scoped_lock lock(mutex);
                faults[asset.file()] = error.diagnostic();
            }
        }
    });
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (cacheableStamps[at] != 0) {
            byStamp_[cacheableStamps[at]] = *hashes[at].second;
        }
    }
    for (auto& [file, fault] : faults) {
        fault.severity = severity_;
        diagnostics_.report(std::move(fault));
    }
    return hashes;
}

} // namespace weft::detail
