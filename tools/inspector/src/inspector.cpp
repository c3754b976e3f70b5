// The inspector, as a plugin. It stands between the window and the game, reads the services between steps and adds
// nothing to the simulation's state. Until it is first opened it only watches for its key.
#include "workbench.hpp"

#include <weft/host/loop_control.hpp>
#include <weft/host/plugin.hpp>

namespace weft::inspector {
namespace {

class Inspector final : public Service, private WindowTool {
public:
    static constexpr std::string_view kName = "Inspector";

    Inspector(Context& context, Window& window, World& world, Assets& assets, Input& input, Sprites& sprites,
              Graphics& graphics, Collision& collision, Crowd& crowd, Thinkers& thinkers)
        : subject_{context, world, assets, input, sprites, graphics, collision, crowd, thinkers}, window_(window),
          key_(Control::find(context.config().get("Inspector.Key")).value_or(Control("KEY_F1"))),
          attachment_(window.attach(*this)) {
        if (context.config().get<bool>("Inspector.Open")) {
            workbench().setOpen(true);
        }
    }

private:
    Workbench& workbench() {
        return workbench_ ? *workbench_ : workbench_.emplace(subject_, window_, subject_.input.layout().label(key_));
    }

    std::vector<DeviceEvent> filter(std::vector<DeviceEvent> events) override {
        LoopControl& loop = subject_.context.loop();
        // Another tool may hold the loop, as a replay does at its end.
        Claims claims = workbench_ || loop.isHeld() ? workbench().claims() : Claims();
        claims.hotkeys.push_back(key_);
        Routed routed = gate_.route(std::move(events), claims);
        for (DeviceEvent& event : routed.gui) {
            keep(std::move(event));
        }
        if (routed.hotkey == key_) {
            workbench().setOpen(!workbench().isOpen());
        } else if (routed.hotkey == Workbench::kHoldKey) {
            loop.setHeld(!loop.isHeld());
        } else if (routed.hotkey == Workbench::kStepKey) {
            loop.stepOnce();
        }
        return std::move(routed.game);
    }

    /// While nothing is drawn, only the last state of the pointer and of each key is kept.
    void keep(DeviceEvent event) {
        if (event.type != DeviceEvent::Type::Text && event.type != DeviceEvent::Type::Wheel) {
            std::erase_if(unseen_, [&event](const DeviceEvent& old) {
                return old.type == event.type && old.control == event.control;
            });
        }
        unseen_.push_back(std::move(event));
    }

    [[nodiscard]] float widthIn(float windowWidth) const override {
        return workbench_ ? workbench_->widthIn(windowWidth) : 0;
    }

    bool draw(const Letterbox& box) override {
        const bool isShowing = workbench_ && workbench_->isShowing();
        // One frame after it closes, Dear ImGui lets go of the field that was being typed in.
        if (!std::exchange(wasShowing_, isShowing) && !isShowing) {
            return false;
        }
        workbench().draw(box, std::exchange(unseen_, {}));
        return true;
    }

    Subject subject_;
    Window& window_;
    Control key_;
    InputGate gate_;
    std::vector<DeviceEvent> unseen_;
    std::optional<Workbench> workbench_;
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
