#include "linked_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/value_text.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {

const AssetInfo* LinkedFiles::locate(const PathReference& path) const {
    if (isEditorResource(path.path)) {
        diagnostics.error(path.where, fmt::format("{} is a part of the editor, which a game does not have", path.path),
                          "use a file among the game's assets");
        return nullptr;
    }
    return locateReference(path, assets.web(), diagnostics).asset;
}

std::shared_ptr<const Bitmap> LinkedFiles::decode(const ImageUse& image) {
    if (retained_->embeddedTexels >= std::size_t{2} * Image::kMaxSide * Image::kMaxSide) {
        diagnostics.error(image.file.where, "the images inside the file have more texels than two of the largest");
        return nullptr;
    }
    Diagnostics faults([&](Diagnostic fault) {
        fault.where = image.file.where;
        diagnostics.report(std::move(fault));
    });
    const std::optional<Image> decoded = Image::load({*image.embedded, image.file.where.file}, faults);
    retained_->embeddedTexels += decoded ? decoded->bitmap->texels.size() : 0;
    return decoded ? decoded->bitmap : nullptr;
}

std::shared_ptr<const Bitmap> LinkedFiles::bitmap(const ImageUse& image) {
    const Asset<Image> asset = image.embedded ? Asset<Image>() : load<Image>(image.file);
    std::shared_ptr<const Bitmap> whole = asset ? asset->bitmap : nullptr;
    whole = image.embedded ? decode(image) : whole;
    if (!whole || !image.clearColor) {
        return whole;
    }
    Bitmap cleared = *whole;
    std::ranges::replace(cleared.texels, *image.clearColor, Texel());
    return std::make_shared<const Bitmap>(std::move(cleared));
}

const Template* LinkedFiles::templateOf(const Object& object) {
    if (!object.templateFile) {
        return nullptr;
    }
    Asset<Template>& known = retained_->templates[{object.templateFile->where.file, object.templateFile->path}];
    if (!known) {
        known = load<Template>(*object.templateFile);
    }
    return known.get();
}

const Project& LinkedFiles::projectOf(const std::string& file) {
    static const Project kNone;
    const std::vector<std::string_view> wanted = split(file, "/");
    // The most folders in common, and then the fewest of its own.
    const auto nearness = [&wanted](const AssetInfo* project) {
        const std::string folder = folderOf(project->file());
        const std::vector<std::string_view> parts = split(folder, "/");
        return std::pair(std::ranges::mismatch(parts, wanted).in1 - parts.begin(), -std::ssize(parts));
    };
    std::vector<const AssetInfo*> projects = assets.web().resolve({{"application", Project::kTag}});
    std::erase_if(projects, [](const AssetInfo* each) { return each->tags[1] != Project::kTag; });
    const Asset<Project> nearest =
        projects.empty() ? Asset<Project>() : retain(assets.load<Project>(*std::ranges::max(projects, {}, nearness)));
    return nearest ? *nearest : kNone;
}

Diagnostics asWarnings(Diagnostics& target) {
    return Diagnostics([&target](Diagnostic fault) {
        fault.severity = std::min(fault.severity, Severity::Warning);
        target.report(std::move(fault));
    });
}

const Tileset* LinkedFiles::tileset(const TilesetUse& use) {
    return use.embedded ? use.embedded.get() : load<Tileset>(use.file).get();
}

bool LinkedFiles::haveChanged() const {
    return std::ranges::any_of(retained_->watches, [](const auto& hasChanged) { return hasChanged(); });
}

std::optional<std::string> uniqueUrnOf(const AssetInfo& asset, const AssetWeb& web) {
    Urn tagged{{asset.tags.begin(), asset.tags.end()}};
    tagged.specifiers.push_back(asset.name);
    // Each holds the tag of its type, which tells a picture's format.
    const std::string type = asset.tags.size() > 1 ? asset.tags[1] : asset.name;
    for (const std::string& urn : {asset.urn(), tagged.text(), Urn{{type, "llid", asset.id.dashed()}}.text()}) {
        if (const AssetInfo* found = web.find(urn); found != nullptr && found->file() == asset.file()) {
            return urn;
        }
    }
    return std::nullopt;
}

Value LinkedFiles::plainValueOf(const CustomProperty& property) const {
    if (property.type == "int" || property.type == "object") {
        return parse<std::int32_t>(property.value).value_or(0);
    }
    if (property.type == "float") {
        return parse<float>(property.value).value_or(0);
    }
    if (property.type == "bool") {
        return parse<bool>(property.value).value_or(false);
    }
    if (property.type == "color") {
        return parseHexColor(property.value).value_or(ColorA());
    }
    if (property.type != "file") {
        return property.value;
    }
    if (const std::optional<AssetId> urn = parse<AssetId>(property.value)) {
        return *urn;
    }
    // A run can do without it.
    Diagnostics warnings = asWarnings(diagnostics);
    const AssetWeb& web = assets.web();
    const AssetInfo* asset =
        locateReference({property.value, "", property.where}, web, isCheck ? diagnostics : warnings).asset;
    return AssetId{asset != nullptr ? uniqueUrnOf(*asset, web).value_or(asset->urn()) : ""};
}

} // namespace weft::tiled
