#include "asset_preview.hpp"

#include "live_check.hpp"
#include "widgets.hpp"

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

} // namespace

AssetPreview::AssetPreview(const InspectedGame& game, const AssetInfo& asset) : folder_(game.context.folder()) {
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

void AssetPreview::readPicture(const AssetInfo& asset, AssetLibrary& library, Diagnostics& diagnostics) {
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

void AssetPreview::drawClips(GlPainter& painter) {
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

void AssetPreview::drawPicture(GlPainter& painter) {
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

void AssetPreview::drawTexts() const {
    drawLongText("As it was understood", outline_);
    drawLongText("The file", source_);
}

} // namespace weft::inspector
