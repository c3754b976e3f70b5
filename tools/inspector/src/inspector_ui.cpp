#include "inspector_ui.hpp"

#include "widgets.hpp"

#include <weft/host/loop_control.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

constexpr float kDefaultWidth = 448;
constexpr float kMinWidth = 320;
constexpr double kNotificationSeconds = 8;

std::string speedText(double speed) {
    return speed < 1 ? fmt::format("1/{:g} speed", 1 / speed) : fmt::format("{:g}× speed", speed);
}

} // namespace

InspectorUi::InspectorUi(InspectedGame& game, Window& window, std::string keyLabel)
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

void InspectorUi::setOpen(bool isOpen) {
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

bool InspectorUi::isShowing() const {
    const LoopControl& loop = game_.context.loop();
    return isOpen_ || overlays_.isAnyOn() || loop.isHeld() || loop.speed() != 1;
}

float InspectorUi::widthIn(float windowWidth) const {
    return isOpen_ ? std::round(std::min(width_, windowWidth * 0.75F)) : 0;
}

InputCapture InspectorUi::capture() const {
    InputCapture capture;
    if (isOpen_) {
        capture = {gui_.isTyping(), isPicking_ || gui_.hasPopup(), panelLeft_};
    }
    if (isShowing()) {
        capture.hotkeys = {kPauseKey, kStepKey};
    }
    return capture;
}

void InspectorUi::drawControls() {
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

void InspectorUi::drawTabs() {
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

/// Lets the panel's left edge be dragged.
void InspectorUi::drawResizeHandle(const Letterbox& box) {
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

void InspectorUi::drawPanel(const Letterbox& box) {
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

/// Shows each new diagnostic for a while, such as that an edit was refused.
void InspectorUi::drawNotification() {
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
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing)) {
        showDiagnostic(all.back(), game_.context.folder());
    }
    ImGui::End();
}

void InspectorUi::drawOverGame() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Box view = scene_.bounds();
    list.PushClipRect(toIm(view.min), toIm(view.max));
    overlays_.draw(list, gui_.painter());
    if (isOpen_ && isPicking_ && !ImGui::GetIO().WantCaptureMouse) {
        picker_.pickWithMouse(list);
    }
    const LoopControl& loop = game_.context.loop();
    if (isOpen_) {
        picker_.drawPicked(list);
    } else if (loop.isHeld() || loop.speed() != 1) {
        const std::string status =
            loop.isHeld() ? fmt::format("Paused before step {}. F5 goes on, F6 steps,", game_.context.step())
                          : speedText(loop.speed()) + ';';
        drawBadge(list, view.min + em(0.5F), fmt::format("{} {} opens the inspector", status, keyLabel_), kAccentColor);
    }
    list.PopClipRect();
}

void InspectorUi::draw(const Letterbox& box, const std::vector<DeviceEvent>& events) {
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

} // namespace weft::inspector
