#include "content_hashes.hpp"

#include "asset_traits.hpp"
#include "root_files.hpp"
#include "tally.hpp"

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

std::vector<std::optional<std::uint64_t>> ContentHashes::of(const std::vector<AssetInfo>& assets,
                                                            const std::vector<Position>& wanted) {
    std::vector<std::optional<std::uint64_t>> hashes(wanted.size());
    std::vector<std::uint64_t> lastingStamps(wanted.size());
    std::map<std::string, Diagnostic> faults;
    std::mutex mutex;
    Tally tally(progress_, "reading", wanted.size());
    const auto hashOne = [&](std::size_t at) {
        const AssetInfo& asset = assets[wanted[at]];
        const RootFiles& root = *asset.traits->root;
        const FileStamp stamp = root.stampOf(asset.path);
        if (const auto known = byStamp_.find(stamp.value); known != byStamp_.end()) {
            hashes[at] = known->second;
            return;
        }

        try {
            hashes[at] = hashContent(asset.read());
            lastingStamps[at] = stamp.isRecent || root.isPack() ? 0 : stamp.value;
        } catch (const Error& error) {
            if (root.stampOf(asset.path).value != 0) {
                const std::scoped_lock lock(mutex);
                faults[asset.file()] = error.diagnostic();
            }
        }
    };
    workers_.forEachRange(wanted.size(), 16, [&](std::size_t begin, std::size_t end) {
        for (std::size_t at = begin; at < end; ++at) {
            hashOne(at);
            tally.add(1);
        }
    });
    for (std::size_t at = 0; at < wanted.size(); ++at) {
        if (lastingStamps[at] != 0) {
            byStamp_[lastingStamps[at]] = *hashes[at];
        }
    }
    for (auto& [file, fault] : faults) {
        fault.severity = severity_;
        diagnostics_.report(std::move(fault));
    }
    return hashes;
}

} // namespace weft::detail
