#include "gl_painter.hpp"
#include "inspected_game.hpp"
#include "live_check.hpp"
#include "panel.hpp"
#include "widgets.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

constexpr std::uint64_t kMaxSourceBytes = std::uint64_t{256} << 10U;

/// Copies a glyph's coverage into the alpha of `page`, clipped to the page.
void blitGlyph(Bitmap& page, const Bitmap& glyph, glm::ivec2 topLeft) {
    for (int row = std::max(0, -topLeft.y); row < std::min(glyph.height, page.height - topLeft.y); ++row) {
        for (int x = std::max(0, -topLeft.x); x < std::min(glyph.width, page.width - topLeft.x); ++x) {
            std::uint8_t& opacity = page.at(topLeft.x + x, topLeft.y + row).a;
            opacity = std::max(opacity, glyph.at(x, row).a);
        }
    }
}

Bitmap specimenOf(const Font& font) {
    constexpr int kSize = 28;
    Bitmap page = Bitmap::filled(400, 150, {255, 255, 255, 0});
    const TextLayout layout =
        font.layout("The quick brown fox jumps over the lazy dog.\n0123456789 ?!&", {.size = kSize, .wrapWidth = 380});
    for (const TextLayout::Glyph& glyph : layout.glyphs) {
        Vec2 offset(0);
        const Bitmap shape = font.rasterize(glyph.index, kSize, offset);
        const glm::ivec2 corner(glm::round(glyph.position + offset));
        blitGlyph(page, shape, {10 + corner.x, kSize - corner.y - shape.height});
    }
    return page;
}

/// Draws a sprite's frame over a checkerboard, as large as fits in `height` pixels, and at most four times its size.
void drawFitted(GlPainter& painter, const Frame& frame, float height) {
    const Vec2 room(ImGui::GetContentRegionAvail().x, height);
    const float fit = std::min({room.x / frame.size.x, room.y / frame.size.y, 4.F});
    // Whole multiples keep texels square.
    const float scale = fit > 1 ? std::floor(fit) : fit;
    const Vec2 size = glm::max(frame.size * scale, 1.F);
    const Vec2 corner = fromIm(ImGui::GetCursorScreenPos()) + Vec2(std::floor((room.x - size.x) / 2), 0);
    ImGui::Dummy({room.x, size.y});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const glm::ivec2 cells(glm::ceil(size / em(0.6F)));
    for (int row = 0; row < cells.y; ++row) {
        for (int column = 0; column < cells.x; ++column) {
            const Vec2 cell = Vec2(column, row) * em(0.6F);
            list.AddRectFilled(toIm(corner + cell), toIm(corner + glm::min(cell + em(0.6F), size)),
                               (row + column) % 2 == 0 ? IM_COL32(66, 72, 86, 255) : IM_COL32(52, 57, 70, 255));
        }
    }
    const Box kept = frame.kept();
    list.AddImage(painter.textureOf(frame.bitmap), toIm(corner + Vec2(kept.min.x, frame.size.y - kept.max.y) * scale),
                  toIm(corner + Vec2(kept.max.x, frame.size.y - kept.min.y) * scale));
}

void drawLongText(const char* title, const std::string& text) {
    const IdScope id(title);
    if (!text.empty() && section(title)) {
        const float height = std::min(ImGui::CalcTextSize(text.c_str()).y + em(2.2F), em(18));
        ImGui::BeginChild("text", {0, height}, true, ImGuiWindowFlags_HorizontalScrollbar);
        label(text);
        ImGui::EndChild();
    }
}

/// Shows one asset: its picture, and what its loader read. It keeps no data of the plugin that loaded the asset.
class AssetPreview {
public:
    AssetPreview(const InspectedGame& game, const AssetInfo& asset) : folder_(game.context.folder()) {
        Diagnostics diagnostics;
        try {
            AssetLibrary library = openPrivateLibrary(game.assets.web(), game.context.registry(), diagnostics);
            outline_ = toOutline([&](StateVisitor& visitor) { library.describe(asset, visitor); });
            outline_.resize(std::min<std::size_t>(outline_.size(), kMaxSourceBytes));
            readPicture(asset, library, diagnostics);
            source_ = asset.size <= kMaxSourceBytes ? asset.read() : "";
            source_ = isUtf8(source_) && source_.find('\0') == std::string::npos ? source_ : "";
        } catch (...) {
            diagnostics.report(currentError("").diagnostic());
        }
        faults_ = diagnostics.all();
    }

    /// Draws the asset's faults, and then its image, its sheet's clips or its font's letters.
    void drawPicture(GlPainter& painter) {
        for (const Diagnostic& fault : faults_) {
            showDiagnostic(fault, folder_);
        }
        if (!clips_.empty()) {
            drawClips(painter);
        }
        if (bitmap_) {
            drawFitted(painter, Frame::of(bitmap_), em(clips_.empty() ? 11 : 7));
        }
    }

    /// Draws what `weft show` prints, and the file itself if that is text.
    void drawTexts() const {
        drawLongText("As it was understood", outline_);
        drawLongText("The file", source_);
    }

private:
    void readPicture(const AssetInfo& asset, AssetLibrary& library, Diagnostics& diagnostics) {
        const AnyAsset loaded = library.loadAny(asset);
        if (const auto* image = loaded.as<Image>()) {
            bitmap_ = image->bitmap;
        } else if (const auto* font = loaded.as<Font>()) {
            bitmap_ = std::make_shared<const Bitmap>(specimenOf(*font));
        } else if (const auto* sheet = loaded.as<Sheet>(); sheet != nullptr && !sheet->image.urn.empty()) {
            if (const Picture picture = Picture::ofSheet(*sheet, library, diagnostics); picture.image) {
                bitmap_ = picture.image->bitmap;
                frames_ = picture.frames;
                clips_ = frames_.empty() ? clips_ : picture.clips;
                playing_ = clips_.empty() ? "" : clips_.begin()->first;
            }
        } else if (const std::vector<AssetReference> references = loaded.references(); references.size() == 1) {
            // A tile set, say, is best shown by the one image that it names.
            const AssetInfo* named = library.namedFile(references.front());
            named = named != nullptr ? named : library.web().find(references.front().urn);
            const AnyAsset other = named != nullptr ? library.loadAny(*named) : AnyAsset();
            bitmap_ = other.as<Image>() != nullptr ? other.as<Image>()->bitmap : nullptr;
        }
    }

    void drawClips(GlPainter& painter) {
        const Clip& clip = clips_.at(playing_);
        const double round = clip.duration() + (clip.mode == Clip::Mode::Once ? 0.5 : 0);
        const std::uint32_t frame = clip.frameAt(round > 0 ? std::fmod(ImGui::GetTime() - playingSince_, round) : 0);
        ImGui::BeginChild("clips", {ImGui::GetContentRegionAvail().x * 0.55F, em(7)}, true);
        for (const auto& [name, each] : clips_) {
            const IdScope id(name);
            if (selectableRow(name, counted(each.frames.size(), "frame", "frames"), name == playing_)) {
                playing_ = name;
                playingSince_ = ImGui::GetTime();
            }
        }
        ImGui::EndChild();
        ImGui::SameLine();
        drawFitted(painter, frames_[frame < frames_.size() ? frame : 0], em(7));
    }

    std::string folder_;
    std::vector<Diagnostic> faults_;
    std::shared_ptr<const Bitmap> bitmap_;
    std::vector<Frame> frames_;
    std::map<std::string, Clip> clips_;
    std::string playing_;
    double playingSince_ = 0;
    std::string outline_;
    std::string source_;
};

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
