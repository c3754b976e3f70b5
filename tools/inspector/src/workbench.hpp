#pragma once

#include "asset_survey.hpp"
#include "gui.hpp"
#include "input_gate.hpp"
#include "overlays.hpp"
#include "panel.hpp"
#include "picker.hpp"

namespace weft::inspector {

/// All that the inspector shows: the side panel with its controls and tabs, and the marks over the game. It is made
/// when it is first needed.
class Workbench {
public:
    static constexpr Control kHoldKey{"KEY_F5"};
    static constexpr Control kStepKey{"KEY_F6"};

    Workbench(Subject& subject, Window& window, std::string keyLabel);

    [[nodiscard]] bool isOpen() const { return isOpen_; }
    void setOpen(bool isOpen);
    /// Whether it has anything to draw: overlays, and the sign of a changed pace, stay when the panel closes.
    [[nodiscard]] bool isShowing() const;
    [[nodiscard]] float widthIn(float windowWidth) const;
    /// What it wants of the devices, but for the key that opens it.
    [[nodiscard]] Claims claims() const;

    void draw(const Letterbox& box, const std::vector<DeviceEvent>& events);

private:
    void drawControls();
    void drawTabs();
    void drawNews();
    void drawGrip(const Letterbox& box);
    void drawPanel(const Letterbox& box);
    void drawOverGame();

    Subject& subject_;
    std::string keyLabel_;
    float scale_;
    Gui gui_;
    Scene scene_{subject_};
    Overlays overlays_{subject_, scene_};
    Picker picker_{subject_, scene_};
    AssetSurvey survey_{subject_};
    std::vector<std::pair<const char*, std::unique_ptr<Panel>>> panels_;
    std::vector<Registration> listening_;

    bool isOpen_ = false;
    bool isPicking_ = true;
    float width_;
    /// In the last frame.
    float panelLeft_ = kUnlimited;
    /// How many of the run's diagnostics have been announced, and until when the last one shows.
    std::size_t announced_ = 0;
    double newsUntil_ = 0;
};

} // namespace weft::inspector
