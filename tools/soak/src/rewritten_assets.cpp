#include "rewritten_assets.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace weft::detail {
namespace {

/// The Assets service uses the tap whose name comes first.
constexpr std::string_view kTapName = "0 Soak";
constexpr double kNudge = 1.0 / 64;

/// Adds kNudge to the x of one `Position` in the text of a world, and keeps every line where it is.
void nudgeEntity(std::string& text, std::uint64_t turn) {
    std::vector<std::size_t> numbers;
    for (std::size_t at = text.find("Position"); at != std::string::npos; at = text.find("Position", at + 1)) {
        const std::size_t value = text.find("value=", at);
        const bool isWholeName = at > 0 && (text[at - 1] == '"' || text[at - 1] == '\'') &&
                                 text[at + std::string_view("Position").size()] == text[at - 1];
        if (isWholeName && value < std::min(text.find("/>", at), text.find("</", at))) {
            numbers.push_back(value + std::string_view("value='").size());
        }
    }
    if (numbers.empty()) {
        return;
    }
    const std::size_t start = std::min(numbers[turn % numbers.size()], text.size());
    double x = 0;
    const auto [end, fault] = std::from_chars(text.data() + start, text.data() + text.size(), x);
    if (fault == std::errc()) {
        text.replace(start, static_cast<std::size_t>(end - text.data()) - start, fmt::to_string(x + kNudge));
    }
}

std::string versionOf(const AssetInfo& asset, std::string bytes, std::uint64_t version) {
    if (version % 2 == 0) {
        return bytes;
    }
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        return bytes.append(bytes.front() == '\xFF' ? "\n\0" : "\0\n", 2);
    }
    if (sameName(extensionOf(asset.path), "xblock")) {
        nudgeEntity(bytes, version / 2);
    }
    return bytes + '\n';
}

bool loads(const AssetType& type, const AssetInfo& asset, const std::string& bytes) {
    try {
        Diagnostics faults;
        return type.load({bytes, asset.file()}, faults) != nullptr && faults.errorCount() == 0;
    } catch (const std::exception&) {
        return false;
    }
}

} // namespace

AssetTap RewrittenAssets::tap() {
    return {.name = std::string(kTapName),
            .read = [this](const AssetInfo& asset) { return read(asset); },
            .hasChanged = [this](const AssetInfo& asset) { return hasChanged(asset); }};
}

const AssetTap* RewrittenAssets::innerTap() const {
    const std::vector<std::string> names = registry_.names<AssetTap>();
    return names.size() > 1 ? registry_.find<AssetTap>(names[1]) : nullptr;
}

std::string RewrittenAssets::read(const AssetInfo& asset) {
    const AssetTap* inner = innerTap();
    std::string bytes = inner != nullptr ? inner->read(asset) : asset.read();
    const std::scoped_lock lock(mutex_);
    return versionOf(asset, std::move(bytes), files_[asset.path].version);
}

bool RewrittenAssets::hasChanged(const AssetInfo& asset) {
    const std::scoped_lock lock(mutex_);
    const auto file = files_.find(asset.path);
    return file != files_.end() && std::exchange(file->second.isDue, false);
}

std::vector<std::string> RewrittenAssets::paths() {
    const std::scoped_lock lock(mutex_);
    std::vector<std::string> all;
    for (const auto& [path, file] : files_) {
        all.push_back(path);
    }
    return all;
}

void RewrittenAssets::rewrite(const std::string& path, Assets& assets) {
    const std::vector<AssetInfo>& all = assets.web().assets();
    const auto asset = std::ranges::find(all, path, &AssetInfo::path);
    if (asset == all.end()) {
        throw Error(fmt::format("there is no asset {} to rewrite", path));
    }
    // A preload may be reading it, sooner in one run than in another. After this it is loaded in both.
    const AssetType* type = assets.loadAny(*asset).type;
    std::unique_lock lock(mutex_);
    const std::uint64_t next = files_[path].version + 1;
    lock.unlock();
    if (type == nullptr || (next == 1 && !loads(*type, *asset, versionOf(*asset, asset->read(), next)))) {
        return;
    }
    lock.lock();
    files_[path] = {next, true};
    assets.refreshAtNextStep();
}

} // namespace weft::detail
