#pragma once

#include "gl_painter.hpp"
#include "inspected_game.hpp"

namespace weft::inspector {

/// Shows one asset: its picture, and what its loader read. It keeps no data of the plugin that loaded the asset.
class AssetPreview {
public:
    AssetPreview(const InspectedGame& game, const AssetInfo& asset);

    /// Draws the asset's faults, and then its image, its sheet's clips or its font's letters.
    void drawPicture(GlPainter& painter);
    /// Draws what `weft show` prints, and the file itself if that is text.
    void drawTexts() const;

private:
    void readPicture(const AssetInfo& asset, AssetLibrary& library, Diagnostics& diagnostics);
    void drawClips(GlPainter& painter);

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

} // namespace weft::inspector
