#include "asset_preview.hpp"
#include "live_check.hpp"
#include "panel.hpp"
#include "widgets.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

/// An entity that uses an asset, and the property by which it does.
struct LiveUse {
    Entity entity;
    std::string property;
};

std::vector<LiveUse> liveUsesOf(const AssetInfo& asset, const World& world, const AssetWeb& web) {
    std::map<std::string, bool> isMatch;
    const auto matches = [&](const std::string& urn) {
        const auto [known, isNew] = isMatch.try_emplace(urn);
        if (const std::optional<Urn> parsed = isNew ? Urn::parse(urn) : std::nullopt) {
            known->second = std::ranges::count(web.resolve(*parsed), &asset) > 0;
        }
        return known->second;
    };
    const bool isModel = std::ranges::count(asset.tags, ModelFile::kTag) > 0;
    std::map<std::string, std::vector<std::string>> urnProperties;
    std::vector<LiveUse> uses;
    for (const Entity entity : world.entities()) {
        // Entities of an Extensible model each have properties of their own.
        const auto [properties, isNew] = urnProperties.try_emplace(world.modelOf(entity));
        if (isNew || world.isA(entity, "Extensible")) {
            properties->second = world.propertiesOf(entity);
            std::erase_if(properties->second,
                          [&](const auto& name) { return typeOf(world.get(entity, name)) != ValueType::AssetID; });
        }
        for (const std::string& property : properties->second) {
            if (matches(std::get<AssetId>(world.get(entity, property)).urn)) {
                uses.push_back({entity, property});
            }
        }
        if (isModel && world.isA(entity, asset.name)) {
            uses.push_back({entity, "model"});
        }
    }
    return uses;
}

class AssetsPanel final : public Panel {
public:
    AssetsPanel(InspectedGame& game, LiveCheck& check, GlPainter& painter)
        : game_(game), check_(check), painter_(painter) {}

    void draw() override {
        check_.advance(ImGui::GetFrameCount());
        if (std::exchange(revision_, check_.revision()) != check_.revision()) {
            runQuery(false);
            select(assetAt(selectedFile_));
        }
        const bool isRequested = !game_.requestedUrn.empty();
        if (isRequested) {
            query_.set(std::exchange(game_.requestedUrn, {}));
        }
        if (query_.draw("urn:image, or words of a path", -em(6)) || isRequested) {
            runQuery(true);
        }
        ImGui::SameLine();
        rightLabel(counted(matches_.size(), "asset", "assets"), kFaintColor);
        drawMatches();
        if (selected_ == nullptr) {
            paragraph("Click an asset to see it, and what uses it.");
        } else {
            drawSelected();
        }
    }

private:
    [[nodiscard]] const AssetInfo* assetAt(const std::string& file) const {
        const std::vector<AssetInfo>& all = check_.web().assets();
        const auto found = std::ranges::find_if(
            all, [&file](const AssetInfo& asset) { return file.ends_with(asset.path) && asset.file() == file; });
        return found != all.end() ? &*found : nullptr;
    }

    void runQuery(bool selectsOnlyMatch) {
        const std::string_view text = trim(query_.text());
        Diagnostics faults;
        matches_.clear();
        if (looksLikeUrn(text) && text.size() > 4) {
            matches_ = check_.web().resolveSome(text.substr(0, text.find_last_not_of(':') + 1), {}, faults);
        } else {
            for (const AssetInfo& asset : check_.web().assets()) {
                if (sameName(text, "urn:") || query_.matches(asset.path)) {
                    matches_.push_back(&asset);
                }
            }
        }
        queryFaults_ = faults.all();
        if (selectsOnlyMatch && matches_.size() == 1) {
            select(matches_.front());
        }
    }

    void select(const AssetInfo* asset) {
        selected_ = asset;
        preview_.reset();
        if (asset != nullptr) {
            selectedFile_ = asset->file();
            preview_.emplace(game_, *asset);
            liveUses_ = liveUsesOf(*asset, game_.world, check_.web());
        }
    }

    void drawMatches() {
        ImGui::BeginChild("assets", {0, std::round(std::max(ImGui::GetContentRegionAvail().y * 0.24F, em(4)))}, true);
        for (const Diagnostic& fault : queryFaults_) {
            showDiagnostic(fault, game_.context.folder());
        }
        visibleRows(matches_.size(), [this](std::size_t index) {
            if (selectableRow(matches_[index]->name, matches_[index]->path, matches_[index] == selected_)) {
                select(matches_[index]);
            }
        });
        ImGui::EndChild();
    }

    void drawSelected() {
        heading(selected_->urn());
        tooltip("Click to copy");
        if (ImGui::IsItemClicked()) {
            ImGui::SetClipboardText(selected_->urn().c_str());
        }
        const IdScope id(selectedFile_);
        ImGui::BeginChild("asset");
        paragraph(fmt::format("{}; tags: {}", counted(selected_->size, "byte", "bytes"),
                              join({selected_->tags.begin(), selected_->tags.end()})));
        preview_->drawPicture(painter_);
        const AssetInfo* next = drawUses();
        preview_->drawTexts();
        ImGui::EndChild();
        if (next != nullptr) {
            select(next);
        }
    }

    /// Draws the "Used by" list. Gives the asset of a line that was clicked, or null.
    const AssetInfo* drawUses() {
        const std::span<const Location> places = check_.references().referencesTo(selectedFile_);
        const std::string totals =
            fmt::format("{}, {}", check_.isDone() ? counted(places.size(), "place", "places") : "reading",
                        counted(liveUses_.size(), "entity", "entities"));
        const std::size_t count = places.size() + liveUses_.size();
        const AssetInfo* clicked = nullptr;
        if (!section("Used by", totals) || count == 0) {
            return clicked;
        }
        ImGui::BeginChild("uses",
                          {0, std::min(static_cast<float>(count), 6.5F) * ImGui::GetTextLineHeightWithSpacing()});
        visibleRows(count, [&](std::size_t index) {
            if (index >= places.size()) {
                drawLiveUse(liveUses_[index - places.size()]);
            } else if (link(locationText(places[index], game_.context.folder()))) {
                clicked = assetAt(places[index].file);
            }
        });
        ImGui::EndChild();
        return clicked;
    }

    void drawLiveUse(const LiveUse& use) {
        if (link(game_.textOf(use.entity))) {
            game_.picked = {use.entity};
            game_.requestedPanel = "Entities";
        }
        ImGui::SameLine();
        label("by its " + use.property, kFaintColor);
    }

    InspectedGame& game_;
    LiveCheck& check_;
    GlPainter& painter_;
    Search query_;
    std::vector<Diagnostic> queryFaults_;
    /// The revision of the check's web into which `matches_` and `selected_` point.
    std::uint64_t revision_ = 0;
    std::vector<const AssetInfo*> matches_;
    const AssetInfo* selected_ = nullptr;
    std::string selectedFile_;
    std::optional<AssetPreview> preview_;
    std::vector<LiveUse> liveUses_;
};

} // namespace

std::unique_ptr<Panel> makeAssetsPanel(InspectedGame& game, LiveCheck& check, GlPainter& painter) {
    return std::make_unique<AssetsPanel>(game, check, painter);
}

} // namespace weft::inspector
