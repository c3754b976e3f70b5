#include "rewritten_assets.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/xml_editor.hpp>

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace weft::detail {
namespace {

/// The Assets service uses the tap whose name comes first.
constexpr std::string_view kTapName = "0 Soak";
constexpr double kOffsetX = 1.0 / 64;

/// A world with kOffsetX added to the x of one `Position`, which `turn` picks. Every line stays where it is.
std::string withMovedEntity(const Source& world, std::uint64_t choice) {
    XmlEditor editor(world);
    std::vector<std::string_view> positions;
    for (const XmlEditor::Element& element : editor.elements()) {
        const XmlEditor::Value* name = element.find("name");
        const XmlEditor::Value* value = (element.children.empty() ? element : *element.children.front()).find("value");
        if (name != nullptr && name->raw == "Position" && value != nullptr) {
            positions.push_back(value->raw);
        }
    }
    const std::string_view point = positions.empty() ? "" : positions[choice % positions.size()];
    double x = 0;
    if (const auto [end, fault] = std::from_chars(point.data(), point.data() + point.size(), x); fault == std::errc()) {
        editor.replace({point.data(), end}, fmt::to_string(x + kOffsetX));
    }
    return editor.bytes();
}

/// An odd version has one more line end, and in a world one entity moved. An even one is the file as it is.
std::string versionOf(const AssetInfo& asset, std::string bytes, std::uint64_t version) try {
    if (version % 2 == 0) {
        return bytes;
    }
    const bool isWorld = sameName(extensionOf(asset.path), "xblock");
    TextEditor editor({isWorld ? withMovedEntity({bytes, asset.path}, version / 2) : bytes, asset.path});
    editor.replace(editor.text().substr(editor.text().size()), "\n");
    return editor.bytes();
} catch (const Error&) {
    return bytes;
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

std::string RewrittenAssets::read(const AssetInfo& asset) {
    // The second tap, if there is one, is a recorder's or a replay's.
    const std::vector<std::string> taps = registry_.names<AssetTap>();
    std::string bytes = taps.size() > 1 ? registry_.find<AssetTap>(taps[1])->read(asset) : asset.read();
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
    return collectNames(files_, &Assoc<File>::value_type::first);
}

void RewrittenAssets::rewrite(const std::string& path, Assets& assets) {
    const std::vector<AssetInfo>& all = assets.web().assets();
    const auto asset = std::ranges::find(all, path, &AssetInfo::path);
    if (asset == all.end()) {
        throw Error(fmt::format("there is no asset {} to rewrite", path));
    }
    // A preload may be reading the asset, and finish sooner in one run than in another. Loading it here makes both
    // alike.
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
