#pragma once

#include "gl_painter.hpp"
#include "subject.hpp"

namespace weft::inspector {

/// What one asset looks like, and what its loader makes of it. It keeps nothing of the plugin that loaded it.
class AssetPreview {
public:
    AssetPreview(const Subject& subject, const AssetInfo& asset);

    /// Draws its faults, and an image, a sheet's clips or a font's letters.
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
