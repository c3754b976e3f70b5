#include "workbench.hpp"

#include "widgets.hpp"

#include <weft/host/loop_control.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::inspector {
namespace {

constexpr float kFirstWidth = 448;
constexpr float kLeastWidth = 320;
constexpr double kNewsSeconds = 8;

std::string speedText(double speed) {
    return speed < 1 ? fmt::format("1/{:g} speed", 1 / speed) : fmt::format("{:g}× speed", speed);
}

} // namespace

Workbench::Workbench(Subject& subject, Window& window, std::string keyLabel)
    : subject_(subject), keyLabel_(std::move(keyLabel)), scale_(subject.context.config().get<float>("Inspector.Scale")),
      gui_(window, scale_), width_(kFirstWidth * scale_) {
    panels_.emplace_back("Entities", makeEntitiesPanel(subject));
    panels_.emplace_back("Assets", makeAssetsPanel(subject, survey_, gui_.painter()));
    panels_.emplace_back("Faults", makeFaultsPanel(subject, survey_));
    panels_.emplace_back("Input", makeInputPanel(subject));
    panels_.emplace_back("Bus", makeBusPanel(subject));
    panels_.emplace_back("Tree", makeTreePanel(subject));
    panels_.emplace_back("Crowd", makeCrowdPanel(subject));
    panels_.emplace_back("Time", makeTimePanel(subject));
}

void Workbench::setOpen(bool isOpen) {
    isOpen_ = isOpen;
    listening_.clear();
    if (isOpen) {
        survey_.restart();
        for (const auto& [name, panel] : panels_) {
            listening_.push_back(panel->listen());
        }
    } else {
        subject_.thinkers.watch({});
    }
}

bool Workbench::isShowing() const {
    const LoopControl& loop = subject_.context.loop();
    return isOpen_ || overlays_.isAnyOn() || loop.isHeld() || loop.speed() != 1;
}

float Workbench::widthIn(float windowWidth) const {
    return isOpen_ ? std::round(std::min(width_, windowWidth * 0.75F)) : 0;
}

Claims Workbench::claims() const {
    Claims claims;
    if (isOpen_) {
        claims = {gui_.isTyping(), isPicking_ || gui_.hasPopup(), panelLeft_};
    }
    if (isShowing()) {
        claims.hotkeys = {kHoldKey, kStepKey};
    }
    return claims;
}

void Workbench::drawControls() {
    LoopControl& loop = subject_.context.loop();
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
    label(fmt::format("step {}", subject_.context.step()), kFaintColor);
    ImGui::SameLine(ImGui::GetContentRegionMax().x - em(3));
    isPicking_ = toggleButton("Pick", isPicking_, em(3)) != isPicking_;
    tooltip("Whether a click in the game picks what is there. While it is off, the game has the mouse.");
    overlays_.drawSwitches();
}

void Workbench::drawTabs() {
    if (!ImGui::BeginTabBar("panels", ImGuiTabBarFlags_NoTooltip)) {
        return;
    }
    const std::string wanted = std::exchange(subject_.wantedPanel, {});
    for (const auto& [name, panel] : panels_) {
        if (ImGui::BeginTabItem(name, nullptr, wanted == name ? ImGuiTabItemFlags_SetSelected : 0)) {
            panel->draw();
            ImGui::EndTabItem();
        }
    }
    ImGui::EndTabBar();
}

/// Lets the panel's left edge be dragged.
void Workbench::drawGrip(const Letterbox& box) {
    const ImVec2 cursor = ImGui::GetCursorScreenPos();
    const ImVec2 corner(panelLeft_, 0);
    ImGui::PushClipRect(corner, toIm(box.windowSize), false);
    ImGui::SetCursorScreenPos(corner);
    ImGui::InvisibleButton("grip", {em(0.35F), box.windowSize.y});
    if (ImGui::IsItemActive()) {
        width_ = std::max(box.windowSize.x - ImGui::GetMousePos().x + em(0.2F), kLeastWidth * scale_);
    }
    if (ImGui::IsItemActive() || ImGui::IsItemHovered()) {
        ImGui::GetWindowDrawList()->AddRectFilled(corner, ImGui::GetItemRectMax(), faded(kLinkColor, 0.6F));
    }
    ImGui::PopClipRect();
    ImGui::SetCursorScreenPos(cursor);
}

void Workbench::drawPanel(const Letterbox& box) {
    panelLeft_ = box.room().x;
    ImGui::SetNextWindowPos({panelLeft_, 0});
    ImGui::SetNextWindowSize({std::max(box.reserved, 1.F), box.windowSize.y});
    if (ImGui::Begin("Inspector", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                         ImGuiWindowFlags_NoBringToFrontOnFocus)) {
        drawGrip(box);
        drawControls();
        ImGui::Spacing();
        drawTabs();
    }
    ImGui::End();
}

/// Shows each new diagnostic for a while, such as that an edit was refused.
void Workbench::drawNews() {
    const std::vector<Diagnostic>& all = subject_.context.diagnostics().all();
    if (std::exchange(announced_, all.size()) != all.size()) {
        newsUntil_ = ImGui::GetTime() + kNewsSeconds;
    }
    if (all.empty() || ImGui::GetTime() > newsUntil_) {
        return;
    }
    ImGui::SetNextWindowPos({em(0.6F), ImGui::GetIO().DisplaySize.y - em(0.6F)}, ImGuiCond_Always, {0, 1});
    ImGui::SetNextWindowSize({std::max(panelLeft_ - em(1.2F), em(4)), 0});
    if (ImGui::Begin("News", nullptr,
                     ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_NoFocusOnAppearing)) {
        showDiagnostic(all.back(), subject_.context.folder());
    }
    ImGui::End();
}

void Workbench::drawOverGame() {
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    const Box view = scene_.bounds();
    list.PushClipRect(toIm(view.min), toIm(view.max));
    overlays_.draw(list, gui_.painter());
    if (isOpen_ && isPicking_ && !ImGui::GetIO().WantCaptureMouse) {
        picker_.followMouse(list);
    }
    const LoopControl& loop = subject_.context.loop();
    if (isOpen_) {
        picker_.drawPicked(list);
    } else if (loop.isHeld() || loop.speed() != 1) {
        const std::string pace =
            loop.isHeld() ? fmt::format("Paused before step {}. F5 goes on, F6 steps,", subject_.context.step())
                          : speedText(loop.speed()) + ';';
        drawTag(list, view.min + em(0.5F), fmt::format("{} {} opens the inspector", pace, keyLabel_), kAccentColor);
    }
    list.PopClipRect();
}

void Workbench::draw(const Letterbox& box, const std::vector<DeviceEvent>& events) {
    scene_.place(box);
    gui_.frame(box.windowSize, events, [&] {
        if (isOpen_) {
            drawPanel(box);
            drawNews();
        }
        drawOverGame();
    });
    if (isOpen_) {
        subject_.thinkers.watch(subject_.picked.entity);
    }
}

} // namespace weft::inspector
