#pragma once

#include "subject.hpp"

namespace weft::inspector {

class AssetSurvey;
class GlPainter;

/// One tab of the inspector.
class Panel {
public:
    Panel() = default;
    Panel(const Panel&) = delete;
    Panel& operator=(const Panel&) = delete;
    virtual ~Panel() = default;

    /// Fills the current ImGui window.
    virtual void draw() = 0;
    /// Starts to listen to the run, whichever tab shows. The result is dropped when the inspector closes.
    virtual Registration listen() { return {}; }
};

[[nodiscard]] std::unique_ptr<Panel> makeEntitiesPanel(Subject& subject);
[[nodiscard]] std::unique_ptr<Panel> makeAssetsPanel(Subject& subject, AssetSurvey& survey, GlPainter& painter);
[[nodiscard]] std::unique_ptr<Panel> makeFaultsPanel(Subject& subject, AssetSurvey& survey);
[[nodiscard]] std::unique_ptr<Panel> makeInputPanel(Subject& subject);
[[nodiscard]] std::unique_ptr<Panel> makeBusPanel(Subject& subject);
[[nodiscard]] std::unique_ptr<Panel> makeTreePanel(Subject& subject);
[[nodiscard]] std::unique_ptr<Panel> makeCrowdPanel(Subject& subject);
[[nodiscard]] std::unique_ptr<Panel> makeTimePanel(Subject& subject);

} // namespace weft::inspector
