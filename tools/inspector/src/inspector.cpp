// The inspector, as a plugin. It stands between the window and the game, reads the services between steps and adds
// nothing to the simulation's state. Until it is first opened it only watches for its key.
#include "inspector_ui.hpp"

#include <weft/host/loop_control.hpp>
#include <weft/host/plugin.hpp>

namespace weft::inspector {
namespace {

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
        for (DeviceEvent& event : routed.gui) {
            queueForGui(std::move(event));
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

    /// Queues an event for the next drawn frame. Only the last state of the pointer and of each key is kept, so the
    /// queue does not grow while the inspector is hidden.
    void queueForGui(DeviceEvent event) {
        if (event.type != DeviceEvent::Type::Text && event.type != DeviceEvent::Type::Wheel) {
            std::erase_if(guiEvents_, [&event](const DeviceEvent& old) {
                return old.type == event.type && old.control == event.control;
            });
        }
        guiEvents_.push_back(std::move(event));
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
