#include "content_hashes.hpp"
#include "id_record.hpp"
#include "progress_counter.hpp"
#include "web_state.hpp"
#include "zip_archive.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/assets/web_metadata.hpp>
#include <weft/assets/write_pack.hpp>
#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>
#include <weft/core/names.hpp>
#include <weft/core/replacing.hpp>
#include <weft/core/staging.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <ctime>
#include <ranges>

namespace weft {
namespace detail {
namespace {

/// One file of a pack. libzip asks for each in turn as it writes, so only one is in memory at a time.
class PackSource {
public:
    PackSource(std::uint64_t size, std::function<std::string()> read) : size_(size), read_(std::move(read)) {}

    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Set if reading threw, for that cannot pass through libzip.
    std::optional<Diagnostic> fault;

    /// libzip's callback.
    static zip_int64_t serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) try {
        auto& source = *static_cast<PackSource*>(self);
        switch (command) {
        case ZIP_SOURCE_SUPPORTS:
            return ZIP_SOURCE_SUPPORTS_READABLE;
        case ZIP_SOURCE_STAT: {
            auto& status = *static_cast<zip_stat_t*>(data);
            status.size = source.size_;
            status.valid |= ZIP_STAT_SIZE;
            return sizeof status;
        }
        case ZIP_SOURCE_OPEN:
            source.bytes_ = source.read_();
            source.offset_ = 0;
            return 0;
        case ZIP_SOURCE_READ: {
            const std::size_t count = source.bytes_.copy(static_cast<char*>(data), length, source.offset_);
            source.offset_ += count;
            return static_cast<zip_int64_t>(count);
        }
        case ZIP_SOURCE_ERROR: {
            const std::array<int, 2> codes{ZIP_ER_READ, EIO};
            std::memcpy(data, codes.data(), sizeof codes);
            return sizeof codes;
        }
        default:
            std::string().swap(source.bytes_);
            return 0;
        }
    } catch (...) {
        static_cast<PackSource*>(self)->fault = currentError("").diagnostic();
        return -1;
    }

private:
    std::uint64_t size_;
    std::function<std::string()> read_;
    std::string bytes_;
    std::size_t offset_ = 0;
};

using PackSources = std::map<std::string, PackSource>;

bool isCompressedAlready(const std::string& path) {
    static constexpr std::array kExtensions{"flac", "gif", "jfif", "jpeg", "jpg",  "mp3",
                                            "oga",  "ogg", "opus", "png",  "webp", "zip"};
    return std::ranges::count(kExtensions, foldCase(extensionOf(path))) > 0;
}

/// The zip is reproducible: its entries are sorted, and all have one time and one mode.
void writeZip(const std::string& file, PackSources& sources) {
    // libzip takes this through local time and back. Noon on 1 January 2000 exists in every zone.
    static constexpr zip_uint16_t kDosTime = 12U << 11U;
    static constexpr zip_uint16_t kDosDate = 20U << 9U | 1U << 5U | 1U;
    static constexpr zip_uint32_t kMode = kZipRegularFile | 0644U << 16U;
    static constexpr zip_uint32_t kDeflateLevel = 6;

    // libzip's own temporary file has a name that a scan would take for an asset, if a kill left it.
    const StagingFolder staging(file);
    ZipArchive archive = openZip(staging.draft(), ZIP_CREATE | ZIP_TRUNCATE);
    const auto require = [&](bool isDone) {
        if (isDone) {
            return;
        }
        for (const auto& [path, source] : sources) {
            if (source.fault) {
                throw Error(*source.fault);
            }
        }
        throw Error(Location{file}, fmt::format("cannot write this pack: {}", zip_strerror(archive.get())));
    };
    // A pack that shrinks too well would be refused, so enough of a large one is stored as it is.
    std::uint64_t total = 0;
    std::uint64_t stored = 0;
    for (const auto& [path, source] : sources) {
        total += source.size();
        stored += isCompressedAlready(path) ? source.size() : 0;
    }
    for (auto& [path, source] : sources) {
        std::unique_ptr<zip_source_t, void (*)(zip_source_t*)> data(
            zip_source_function(archive.get(), PackSource::serve, &source), zip_source_free);
        const zip_int64_t added = data ? zip_file_add(archive.get(), path.c_str(), data.get(), ZIP_FL_ENC_UTF_8) : -1;
        require(added >= 0);
        std::ignore = data.release();
        const auto index = static_cast<zip_uint64_t>(added);
        const bool isStoredForRatio =
            !isCompressedAlready(path) && total > std::max(kFreePackBytes, kMaxPackRatio * stored);
        stored += isStoredForRatio ? source.size() : 0;
        const bool isStored = isStoredForRatio || isCompressedAlready(path);
        require(zip_set_file_compression(archive.get(), index, isStored ? ZIP_CM_STORE : ZIP_CM_DEFLATE,
                                         isStored ? 0 : kDeflateLevel) == 0 &&
                zip_file_set_dostime(archive.get(), index, kDosTime, kDosDate, 0) == 0 &&
                zip_file_set_external_attributes(archive.get(), index, 0, ZIP_OPSYS_UNIX, kMode) == 0);
    }
    require(zip_close(archive.get()) == 0);
    std::ignore = archive.release();
    staging.putInPlace();
}

/// Metadata for what neither a path nor the record can say.
std::string packedMetadata(const std::vector<AssetInfo>& assets) {
    WebMetadata metadata;
    for (const AssetInfo& asset : assets) {
        const AssetTraits& traits = *asset.traits;
        if (traits.listedAt.file.empty() && traits.otherNames.empty() && traits.otherIds.empty()) {
            continue;
        }
        ListedAsset& listed = metadata.assets["urn:uuid:" + Guid::derive(asset.path).dashed()];
        listed = {asset.path,
                  traits.otherNames,
                  {traits.explicitTags().begin(), traits.explicitTags().end()},
                  traits.otherIds};
        listed.names.insert(listed.names.begin(), asset.name);
        if (asset.id) {
            listed.ids.insert(listed.ids.begin(), asset.id);
        }
    }
    return metadata.text();
}

std::string packedRecord(const std::vector<AssetInfo>& assets, const WebSettings& settings, Diagnostics& diagnostics) {
    std::vector<Position> recorded;
    for (Position at = 0; at < assets.size(); ++at) {
        if (assets[at].id && !assets[at].isAbsent()) {
            recorded.push_back(at);
        }
    }
    Workers workers(settings.threads);
    ContentHashes hashes(workers, settings.progress, diagnostics, Severity::Error);
    std::vector<RecordLine> lines;
    for (const auto& [at, hash] : hashes.of(assets, recorded)) {
        lines.push_back({assets[at].id, hash.value_or(0), assets[at].path, assets[at].traits->oldNames});
    }
    return formatRecord(lines);
}

/// A pack has a record, and all its entries have the one time. So a zip that another program made, or changed, is none.
bool isPack(const std::string& file) {
    const ZipArchive archive(zip_open(file.c_str(), ZIP_RDONLY, nullptr), zip_discard);
    if (!archive || zip_name_locate(archive.get(), std::string(kRecordFile).c_str(), 0) < 0) {
        return false;
    }
    std::tm noon{.tm_hour = 12, .tm_mday = 1, .tm_year = 100, .tm_isdst = -1};
    const std::time_t packed = std::mktime(&noon);
    const auto count = static_cast<zip_uint64_t>(zip_get_num_entries(archive.get(), 0));
    for (zip_uint64_t index = 0; index < count; ++index) {
        if (zip_stat_t entry{}; zip_stat_index(archive.get(), index, 0, &entry) != 0 || entry.mtime != packed) {
            return false;
        }
    }
    return true;
}

void checkPackable(const AssetInfo& asset, Diagnostics& diagnostics) {
    if (!isUtf8(asset.path) || pathInsideRoot(asset.path) != asset.path) {
        diagnostics.error({asset.file()}, "a zip cannot hold this name", "rename it in UTF-8, with no backslash");
    } else if (asset.size > kMaxFileBytes) {
        diagnostics.error({asset.file()},
                          fmt::format("this file is larger than the limit of {} MB", kMaxFileBytes >> 20U),
                          "list it under [Export] Exclude to leave it out");
    }
}

std::string readForPack(const AssetInfo& asset, ProgressCounter& counter) {
    if (interrupted()) {
        throw Error("packing was interrupted");
    }
    std::string bytes = asset.read();
    if (bytes.size() != asset.size) {
        throw Error(Location{asset.file()}, "this file changed while it was being packed", "pack again");
    }
    counter.add(1);
    return bytes;
}

std::optional<std::size_t> packWeb(const WebSettings& settings, const std::string& target, Diagnostics& diagnostics,
                                   const std::function<bool(const AssetInfo&)>& carries) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const AssetWeb web(settings, diagnostics);
    diagnostics.reportAll(std::views::values(web.state().ambiguities));
    std::vector<AssetInfo> assets;
    const std::string targetName = fileNameOf(target);
    for (const AssetInfo& asset : web.assets()) {
        if ((!carries || carries(asset)) && (!asset.path.ends_with(targetName) || realPath(asset.file()) != target)) {
            checkPackable(assets.emplace_back(asset), diagnostics);
        }
    }
    if (diagnostics.errorCount() > errorsBefore) {
        return std::nullopt;
    }

    std::map<std::string, std::string> ownFiles = web.state().taggers.packedFiles(assets);
    ownFiles[std::string(kRecordFile)] = packedRecord(assets, settings, diagnostics);
    if (std::string metadata = packedMetadata(assets); !metadata.empty()) {
        ownFiles[fmt::format("{}/assets.nt", kMetadataFolder)] = std::move(metadata);
    }
    PackSources sources;
    for (const auto& own : ownFiles) {
        sources.try_emplace(own.first, own.second.size(), [&own] { return own.second; });
    }
    std::erase_if(assets, [](const AssetInfo& asset) { return asset.isAbsent(); });
    ProgressCounter counter(settings.progress, "packing", assets.size());
    for (const AssetInfo& asset : assets) {
        if (!sources.try_emplace(asset.path, asset.size, [&] { return readForPack(asset, counter); }).second) {
            diagnostics.error({asset.file()}, "another root has a different asset at this path", "move one of them");
        }
    }
    if (diagnostics.errorCount() > errorsBefore) {
        return std::nullopt;
    }
    writeZip(target, sources);
    diagnostics.reportAll(web.state().foreignFolders);
    return assets.size();
}

} // namespace
} // namespace detail

void requirePackTarget(const WebSettings& settings, const std::string& zipFile) {
    for (const AssetRoot& root : settings.roots) {
        if (realPath(root.folder) == realPath(zipFile)) {
            throw Error({zipFile}, "this is one of the roots to be packed", "write the pack to another file");
        }
    }
    if (isFolder(zipFile) || isStream(zipFile)) {
        throw Error({zipFile}, "this exists and is no file, so it is not replaced", "write the pack to a file");
    }
    requireReplaceable(zipFile, {"zip as `weft pack` wrote it", detail::isPack});
}

std::optional<std::size_t> writePack(const WebSettings& settings, const std::string& zipFile, Diagnostics& diagnostics,
                                     const std::function<bool(const AssetInfo&)>& carries) {
    try {
        requirePackTarget(settings, zipFile);
        return detail::packWeb(settings, realPath(zipFile), diagnostics, carries);
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft
