// The inspector, as a plugin. It stands between the window and the game, reads the services between steps and adds
// nothing to the simulation's state. Until it is first opened it only watches for its key.
#include "gui.hpp"
#include "input_router.hpp"
#include "live_check.hpp"
#include "overlays.hpp"
#include "panel.hpp"
#include "scene.hpp"
#include "throttle.hpp"
#include "widgets.hpp"

#include <weft/host/loop_control.hpp>
#include <weft/host/plugin.hpp>

#include <fmt/core.h>
#include <imgui.h>

#include <algorithm>

namespace weft::inspector {
namespace {

constexpr float kDefaultWidth = 448;
constexpr float kMinWidth = 320;
constexpr double kNotificationSeconds = 8;

std::string speedText(double speed) {
    return speed < 1 ? fmt::format("1/{:g} speed", 1 / speed) : fmt::format("{:g}× speed", speed);
}

/// Picks with the mouse, and marks what is picked.
class Picker {
public:
    Picker(InspectedGame& game, const Scene& scene) : game_(game), scene_(scene) {}

    /// Outlines what is under the pointer. A click picks it, and each further click in the same place picks what lies
    /// below.
    void pickWithMouse(ImDrawList& list) {
        const Vec2 pointer = fromIm(ImGui::GetMousePos());
        const bool isClicked = ImGui::IsMouseClicked(ImGuiMouseButton_Left);
        throttle_.run(isClicked, [&] { hovered_ = scene_.at(pointer); });
        if (isClicked) {
            const bool isAgain = glm::distance(std::exchange(lastClick_, pointer), pointer) < 3;
            const auto picked = isAgain ? std::ranges::find(hovered_, game_.picked) : hovered_.end();
            const auto next = picked == hovered_.end() || picked + 1 == hovered_.end() ? hovered_.begin() : picked + 1;
            game_.picked = hovered_.empty() ? Pick() : *next;
        }
        if (!hovered_.empty() && hovered_.front() != game_.picked) {
            drawOutline(list, hovered_.front(), faded(kTextColor, 0.85F));
        }
    }

    /// Outlines a pick, and labels it with its name.
    void drawOutline(ImDrawList& list, const Pick& pick, ImU32 color) const {
        const std::optional<Scene::Quad> quad = scene_.outlineOf(pick);
        if (!quad) {
            return;
        }
        std::array<ImVec2, 4> corners;
        std::ranges::transform(*quad, corners.begin(), toIm);
        list.AddPolyline(corners.data(), 4, kOutlineColor, ImDrawFlags_Closed, 4);
        list.AddPolyline(corners.data(), 4, color, ImDrawFlags_Closed, 2);
        Box around{quad->front(), quad->front()};
        for (const Vec2 corner : *quad) {
            around = around.joined({corner, corner});
        }
        if (around.intersects(scene_.bounds())) {
            drawBadge(list, glm::max(around.min - Vec2(1, em(1.45F)), scene_.bounds().min), game_.nameOf(pick), color);
        }
    }

private:
    InspectedGame& game_;
    const Scene& scene_;
    std::vector<Pick> hovered_;
    Throttle throttle_{20};
    Vec2 lastClick_{-1};
};

/// All that the inspector shows: the side panel with its controls and tabs, and the marks over the game. It is made
/// when it is first needed.
class InspectorUi {
public:
    static constexpr Control kPauseKey{"KEY_F5"};
    static constexpr Control kStepKey{"KEY_F6"};

    InspectorUi(InspectedGame& game, Window& window, std::string keyLabel)
        : game_(game), keyLabel_(std::move(keyLabel)), scale_(game.context.config().get<float>("Inspector.Scale")),
          gui_(window, scale_), width_(kDefaultWidth * scale_) {
        panels_.emplace_back("Entities", makeEntitiesPanel(game));
        panels_.emplace_back("Assets", makeAssetsPanel(game, check_, gui_.painter()));
        panels_.emplace_back("Faults", makeFaultsPanel(game, check_));
        panels_.emplace_back("Input", makeInputPanel(game));
        panels_.emplace_back("Bus", makeBusPanel(game));
        panels_.emplace_back("Tree", makeTreePanel(game));
        panels_.emplace_back("Crowd", makeCrowdPanel(game));
        panels_.emplace_back("Time", makeTimePanel(game));
    }

    [[nodiscard]] bool isOpen() const { return isOpen_; }

    void setOpen(bool isOpen) {
        isOpen_ = isOpen;
        subscriptions_.clear();
        check_.restart();
        if (isOpen) {
            for (const auto& [name, panel] : panels_) {
                subscriptions_.push_back(panel->subscribe());
            }
        } else {
            game_.thinkers.watch({});
        }
    }

    /// Whether there is anything to draw. Overlays, and the label of a paused or slowed loop, stay when the panel
    /// closes.
    [[nodiscard]] bool isShowing() const {
        const LoopControl& loop = game_.context.loop();
        return isOpen_ || overlays_.isAnyOn() || loop.isHeld() || loop.speed() != 1;
    }

    [[nodiscard]] float widthIn(float windowWidth) const {
        return isOpen_ ? std::round(std::min(width_, windowWidth * 0.75F)) : 0;
    }

    /// The devices and keys that the inspector captures, apart from the key that opens it.
    [[nodiscard]] InputCapture capture() const {
        InputCapture capture;
        if (isOpen_) {
            capture = {gui_.isTyping(), isPicking_ || gui_.hasPopup(), panelLeft_};
        }
        if (isShowing()) {
            capture.hotkeys = {kPauseKey, kStepKey};
        }
        return capture;
    }

    /// Drops all that holds code or data of another plugin.
    void beforePluginUnload() { check_.restart(); }

    void draw(const Letterbox& box, const std::vector<DeviceEvent>& events) {
        scene_.setLetterbox(box);
        gui_.frame(box.windowSize, events, [&] {
            if (isOpen_) {
                drawPanel(box);
                drawNotification();
            }
            drawOverGame();
        });
        if (isOpen_) {
            game_.thinkers.watch(game_.picked.entity);
        }
    }

private:
    void drawControls() {
        LoopControl& loop = game_.context.loop();
        if (toggleButton("Pause", loop.isHeld(), em(3.6F))) {
            loop.setHeld(!loop.isHeld());
        }
        tooltip("Stop the steps, or let them go on (F5)");
        ImGui::SameLine();
        ImGui::PushButtonRepeat(true);
        if (ImGui::Button("Step", {em(3), 0})) {
            loop.stepOnce();
        }
        ImGui::PopButtonRepeat();
        tooltip("Run one step (F6)");
        ImGui::SameLine();
        ImGui::SetNextItemWidth(-em(9.6F));
        auto power = static_cast<int>(std::lround(std::log2(loop.speed())));
        if (ImGui::SliderInt("##speed", &power, std::ilogb(LoopControl::kMinSpeed), std::ilogb(LoopControl::kMaxSpeed),
                             speedText(loop.speed()).c_str(), ImGuiSliderFlags_NoInput)) {
            loop.setSpeed(std::ldexp(1, power));
        }
        ImGui::SameLine();
        label(fmt::format("step {}", game_.context.step()), kFaintColor);
        ImGui::SameLine(ImGui::GetContentRegionMax().x - em(3));
        isPicking_ = toggleButton("Pick", isPicking_, em(3)) != isPicking_;
        tooltip("Whether a click in the game picks what is there. While it is off, the game has the mouse.");
        overlays_.drawToggles();
    }

    void drawTabs() {
        if (!ImGui::BeginTabBar("panels", ImGuiTabBarFlags_NoTooltip)) {
            return;
        }
        const std::string wanted = std::exchange(game_.requestedPanel, {});
        for (const auto& [name, panel] : panels_) {
            if (ImGui::BeginTabItem(name, nullptr, wanted == name ? ImGuiTabItemFlags_SetSelected : 0)) {
                panel->draw();
                ImGui::EndTabItem();
            }
        }
        ImGui::EndTabBar();
    }

    /// Shows each new diagnostic for a while, such as that an edit was refused.
    void drawNotification() {
        const std::vector<Diagnostic>& all = game_.context.diagnostics().all();
        if (std::exchange(notifiedCount_, all.size()) != all.size()) {
            notificationEnd_ = ImGui::GetTime() + kNotificationSeconds;
        }
        if (all.empty() || ImGui::GetTime() > notificationEnd_) {
            return;
        }
        ImGui::SetNextWindowPos({em(0.6F), ImGui::GetIO().DisplaySize.y - em(0.6F)}, ImGuiCond_Always, {0, 1});
        ImGui::SetNextWindowSize({std::max(panelLeft_ - em(1.2F), em(4)), 0});
        if (ImGui::Begin("News", nullptr,
                         ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs |
                             ImGuiWindowFlags_NoFocusOnAppearing)) {
            showDiagnostic(all.back(), game_.context.folder());
        }
        ImGui::End();
    }

    /// Lets the panel's left edge be dragged.
    void drawResizeHandle(const Letterbox& box) {
        const ImVec2 cursor = ImGui::GetCursorScreenPos();
        const ImVec2 corner(panelLeft_, 0);
        ImGui::PushClipRect(corner, toIm(box.windowSize), false);
        ImGui::SetCursorScreenPos(corner);
        ImGui::InvisibleButton("grip", {em(0.35F), box.windowSize.y});
        if (ImGui::IsItemActive()) {
            width_ = std::max(box.windowSize.x - ImGui::GetMousePos().x + em(0.2F), kMinWidth * scale_);
        }
        if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
            ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(), faded(kLinkColor, 0.6F));
        }
        ImGui::PopClipRect();
        ImGui::SetCursorScreenPos(cursor);
    }

    void drawPanel(const Letterbox& box) {
        panelLeft_ = box.room().x;
        ImGui::SetNextWindowPos({panelLeft_, 0});
        ImGui::SetNextWindowSize({std::max(box.reserved, 1.F), box.windowSize.y});
        if (ImGui::Begin("Inspector", nullptr,
                         ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                             ImGuiWindowFlags_NoBringToFrontOnFocus)) {
            drawResizeHandle(box);
            drawControls();
            ImGui::Spacing();
            drawTabs();
        }
        ImGui::End();
    }

    void drawOverGame() {
        ImDrawList& list = *ImGui::GetBackgroundDrawList();
        const Box view = scene_.bounds();
        list.PushClipRect(toIm(view.min), toIm(view.max));
        overlays_.draw(list, gui_.painter());
        if (isOpen_ && isPicking_ && !ImGui::GetIO().WantCaptureMouse) {
            picker_.pickWithMouse(list);
        }
        const LoopControl& loop = game_.context.loop();
        if (isOpen_) {
            picker_.drawOutline(list, game_.picked, kAccentColor);
        } else if (loop.isHeld() || loop.speed() != 1) {
            const std::string status =
                loop.isHeld() ? fmt::format("Paused before step {}. F5 goes on, F6 steps,", game_.context.step())
                              : speedText(loop.speed()) + ';';
            drawBadge(list, view.min + em(0.5F), fmt::format("{} {} opens the inspector", status, keyLabel_),
                      kAccentColor);
        }
        list.PopClipRect();
    }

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

class Inspector final : public Service, private WindowTool {
public:
    static constexpr std::string_view kName = "Inspector";

    Inspector(Context& context, Window& window, World& world, Assets& assets, Input& input, Sprites& sprites,
              Graphics& graphics, Collision& collision, Crowd& crowd, Thinkers& thinkers)
        : game_{context, world, assets, input, sprites, graphics, collision, crowd, thinkers}, window_(window),
          key_(Control::find(context.config().get("Inspector.Key")).value_or(Control("KEY_F1"))),
          attachment_(window.attach(*this)) {
        if (context.config().get<bool>("Inspector.Open")) {
            ui().setOpen(true);
        }
    }

private:
    InspectorUi& ui() { return ui_ ? *ui_ : ui_.emplace(game_, window_, game_.input.layout().label(key_)); }

    void beforeDeparture(const Departure& /*leaving*/) override {
        if (ui_) {
            ui_->beforePluginUnload();
        }
    }

    std::vector<DeviceEvent> filter(std::vector<DeviceEvent> events) override {
        LoopControl& loop = game_.context.loop();
        // Another tool may hold the loop, as a replay does at its end.
        InputCapture capture = ui_ || loop.isHeld() ? ui().capture() : InputCapture();
        capture.hotkeys.push_back(key_);
        RoutedEvents routed = router_.route(std::move(events), capture);
        // Only the last state of the pointer and of each key is queued for the next drawn frame, so the queue does not
        // grow while the inspector is hidden.
        for (DeviceEvent& event : routed.gui) {
            if (event.type != DeviceEvent::Type::Text && event.type != DeviceEvent::Type::Wheel) {
                std::erase_if(guiEvents_, [&event](const DeviceEvent& old) {
                    return old.type == event.type && old.control == event.control;
                });
            }
            guiEvents_.push_back(std::move(event));
        }
        if (routed.hotkey == key_) {
            ui().setOpen(!ui().isOpen());
        } else if (routed.hotkey == InspectorUi::kPauseKey) {
            loop.setHeld(!loop.isHeld());
        } else if (routed.hotkey == InspectorUi::kStepKey) {
            loop.stepOnce();
        }
        return std::move(routed.game);
    }

    [[nodiscard]] float widthIn(float windowWidth) const override { return ui_ ? ui_->widthIn(windowWidth) : 0; }

    bool draw(const Letterbox& box) override {
        const bool isShowing = ui_ && ui_->isShowing();
        // Draw one more frame after closing, in which Dear ImGui ends the editing of a text field.
        if (!std::exchange(wasShowing_, isShowing) && !isShowing) {
            return false;
        }
        ui().draw(box, std::exchange(guiEvents_, {}));
        return true;
    }

    InspectedGame game_;
    Window& window_;
    Control key_;
    InputRouter router_;
    std::vector<DeviceEvent> guiEvents_;
    std::optional<InspectorUi> ui_;
    bool wasShowing_ = false;
    Registration attachment_;
};

} // namespace
} // namespace weft::inspector

WEFT_PLUGIN(registry) {
    using namespace weft;
    registry.addService<inspector::Inspector, Window, World, Assets, Input, Sprites, Graphics, Collision, Crowd,
                        Thinkers>();
}
