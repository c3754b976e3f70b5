#pragma once

#include "gui.hpp"
#include "input_router.hpp"
#include "live_check.hpp"
#include "overlays.hpp"
#include "panel.hpp"
#include "picker.hpp"

namespace weft::inspector {

/// All that the inspector shows: the side panel with its controls and tabs, and the marks over the game. It is made
/// when it is first needed.
class InspectorUi {
public:
    static constexpr Control kPauseKey{"KEY_F5"};
    static constexpr Control kStepKey{"KEY_F6"};

    InspectorUi(InspectedGame& game, Window& window, std::string keyLabel);

    [[nodiscard]] bool isOpen() const { return isOpen_; }
    void setOpen(bool isOpen);
    /// Whether there is anything to draw. Overlays, and the label of a paused or slowed loop, stay when the panel
    /// closes.
    [[nodiscard]] bool isShowing() const;
    [[nodiscard]] float widthIn(float windowWidth) const;
    /// The devices and keys that the inspector captures, apart from the key that opens it.
    [[nodiscard]] InputCapture capture() const;

    /// Drops all that holds code or data of another plugin.
    void beforePluginUnload() { check_.restart(); }
    void draw(const Letterbox& box, const std::vector<DeviceEvent>& events);

private:
    void drawControls();
    void drawTabs();
    void drawNotification();
    void drawResizeHandle(const Letterbox& box);
    void drawPanel(const Letterbox& box);
    void drawOverGame();

    InspectedGame& game_;
    std::string keyLabel_;
    float scale_;
    Gui gui_;
    Scene scene_{game_};
    Overlays overlays_{game_, scene_};
    Picker picker_{game_, scene_};
    LiveCheck check_{game_.context, game_.assets};
    std::vector<std::pair<const char*, std::unique_ptr<Panel>>> panels_;
    std::vector<Registration> subscriptions_;

    bool isOpen_ = false;
    bool isPicking_ = true;
    float width_;
    /// The panel's left edge in the last frame, in pixels.
    float panelLeft_ = kUnlimited;
    /// How many of the run's diagnostics have been shown, and the ImGui time, in seconds, at which the last one goes.
    std::size_t notifiedCount_ = 0;
    double notificationEnd_ = 0;
};

} // namespace weft::inspector
