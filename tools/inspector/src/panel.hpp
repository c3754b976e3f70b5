#pragma once

#include "inspected_game.hpp"

namespace weft::inspector {

class LiveCheck;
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
    /// Starts to collect data from the run, even while another tab shows. The result is dropped when the inspector
    /// closes.
    virtual Registration subscribe() { return {}; }
};

[[nodiscard]] std::unique_ptr<Panel> makeEntitiesPanel(InspectedGame& game);
[[nodiscard]] std::unique_ptr<Panel> makeAssetsPanel(InspectedGame& game, LiveCheck& check, GlPainter& painter);
[[nodiscard]] std::unique_ptr<Panel> makeFaultsPanel(InspectedGame& game, LiveCheck& check);
[[nodiscard]] std::unique_ptr<Panel> makeInputPanel(InspectedGame& game);
[[nodiscard]] std::unique_ptr<Panel> makeBusPanel(InspectedGame& game);
[[nodiscard]] std::unique_ptr<Panel> makeTreePanel(InspectedGame& game);
[[nodiscard]] std::unique_ptr<Panel> makeCrowdPanel(InspectedGame& game);
[[nodiscard]] std::unique_ptr<Panel> makeTimePanel(InspectedGame& game);

} // namespace weft::inspector
