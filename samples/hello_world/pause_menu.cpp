#include "pause_menu.hpp"

#include "controls.hpp"

#include <weft/graphics/font.hpp>

#include <algorithm>

namespace hello {
namespace {

/// An entity of the menu's world, with a child whose name ends in `Name`. One with an event rebinds it.
struct Button {
    std::string_view entity;
    int row;
    std::string_view event;
    std::string_view caption;
    bool isForPad = false;
};

constexpr std::array kButtons{Button{"MenuPickupKey", 0, "HELLOWORLD_ACTION_PICKUP", "Pick up"},
                              Button{"MenuPickupPad", 0, "HELLOWORLD_ACTION_PICKUP", "Pick up", true},
                              Button{"MenuDropKey", 1, "HELLOWORLD_ACTION_DROP", "Drop"},
                              Button{"MenuDropPad", 1, "HELLOWORLD_ACTION_DROP", "Drop", true},
                              Button{"MenuResume", 2},
                              Button{"MenuReset", 2},
                              Button{"MenuQuit", 2}};
constexpr int kRows = 3;
constexpr weft::ColorA kSelectedTint{1, 0.8F, 0.35F};
constexpr float kButtonFontSize = 23;
constexpr float kButtonTextWidth = 124;
constexpr const char* kHelp = "Choose a control to change it.";

} // namespace

PauseMenu::PauseMenu(weft::Context& context, weft::World& world, weft::Input& input)
    : context_(context), world_(world), input_(input), keys_(input.rebinding(kActionMap)) {
    weft::Bus& bus = context.bus();
    subscriptions_.push_back(bus.subscribe<weft::ActionMessage>([this](const auto& action) { onAction(action); }));
    subscriptions_.push_back(bus.subscribe<weft::ControlCaptured>([this](const auto& press) { onCaptured(press); }));
    subscriptions_.push_back(bus.subscribe<weft::PointerMoved>([this](const weft::PointerMoved& moved) {
        if (menu_ && !input_.isCapturing()) {
            pointAt(moved.position);
        }
    }));
    subscriptions_.push_back(bus.subscribe<weft::BindingsChanged>([this](const auto& /*change*/) { show(""); }));
}

PauseMenu::~PauseMenu() {
    if (menu_) {
        close();
    }
}

void PauseMenu::open() {
    menu_ = world_.load(kWorld);
    menuKeys_ = input_.activate(kMenuMap);
    context_.setPaused(true);
    selected_ = 0;
    show(kHelp);
}

void PauseMenu::close() {
    world_.unload(*std::exchange(menu_, std::nullopt));
    menuKeys_.reset();
    context_.setPaused(false);
}

void PauseMenu::onAction(const weft::ActionMessage& action) {
    const std::string_view name = action.name;
    if (action.phase != weft::ActionPhase::Activate || input_.isCapturing()) {
        return;
    }
    if (!menu_) {
        if (name == "HELLOWORLD_ACTION_PAUSE") {
            open();
        }
    } else if (name == "MENU_UP" || name == "MENU_DOWN") {
        move(name == "MENU_UP" ? -1 : 1, 0);
    } else if (name == "MENU_LEFT" || name == "MENU_RIGHT") {
        move(0, name == "MENU_LEFT" ? -1 : 1);
    } else if (name == "MENU_CHOOSE" || (name == "MENU_CLICK" && pointAt(input_.pointer()))) {
        choose();
    } else if (name == "MENU_BACK") {
        close();
    }
}

void PauseMenu::move(int rows, int columns) {
    const auto firstOf = [](int row) { return std::ranges::find(kButtons, row, &Button::row) - kButtons.begin(); };
    const int from = kButtons.at(selected_).row;
    const int row = (from + rows + kRows) % kRows;
    const auto column = static_cast<std::ptrdiff_t>(selected_) - firstOf(from) + columns;
    selected_ = static_cast<std::size_t>(std::clamp(firstOf(row) + column, firstOf(row), firstOf(row + 1) - 1));
    show(kHelp);
}

/// Selects the button under the pointer, and says whether there is one.
bool PauseMenu::pointAt(weft::Vec2 pointer) {
    const weft::Vec2 fromCenter = pointer - context_.config().get<weft::Vec2>("Game.ViewSize") / 2.F;
    for (std::size_t index = 0; index < kButtons.size(); ++index) {
        const weft::Entity button = world_.find(kButtons.at(index).entity);
        const auto size = std::get<weft::Vec2>(world_.get(button, "Size"));
        if (weft::Box::around(world_.placement(button).position, size).contains(fromCenter)) {
            show(std::exchange(selected_, index) == index ? "" : kHelp);
            return true;
        }
    }
    return false;
}

void PauseMenu::choose() {
    const Button& button = kButtons.at(selected_);
    if (!button.event.empty()) {
        input_.startCapture();
        show(std::string(button.isForPad ? "Press a pad button for " : "Press a key for ").append(button.caption) +
             ". Esc cancels.");
    } else if (button.entity == "MenuReset") {
        keys_.reset();
        show("The controls are as they were at first.");
    } else if (button.entity == "MenuResume") {
        close();
    } else {
        context_.quit();
    }
}

/// The first binding of a button's event on its kind of device or, if there is none, the place for a new one.
weft::BindingSlot PauseMenu::slotOf(std::size_t button) const {
    const Button& own = kButtons.at(button);
    const std::vector<weft::Binding>& bindings = keys_.map().at(own.event).bindings;
    const auto found = std::ranges::find_if(bindings, [&own](const weft::Binding& binding) {
        return binding.kind == weft::Binding::Kind::Action && binding.controls.front().isOnPad() == own.isForPad;
    });
    return {std::string(own.event), static_cast<std::size_t>(found - bindings.begin())};
}

void PauseMenu::onCaptured(const weft::ControlCaptured& press) {
    const Button& button = kButtons.at(selected_);
    const weft::Chord& chord = press.chord;
    if (!menu_ || button.event.empty() || chord.control == weft::Control("KEY_ESCAPE") ||
        chord.control == weft::Control("GP_BUTTON_START")) {
        show(kHelp);
        return;
    }
    const auto refuse = [&](const std::string& reason) {
        input_.startCapture();
        show(input_.layout().label(chord) + reason + " Try another.");
    };
    if (chord.control.isOnPad() != button.isForPad) {
        refuse(button.isForPad ? " is not on a pad." : " is not a key.");
        return;
    }
    if (std::ranges::count(kArrows, chord.control, &Arrow::key) > 0) {
        refuse(" steers Jack.");
        return;
    }
    const weft::BindingSlot slot = slotOf(selected_);
    const std::vector<weft::Binding> before = keys_.map().at(slot.event).bindings;
    std::string status = std::string(button.caption) + " is now " + input_.layout().label(chord) + '.';
    // An event that had the control gets this one's old control, so that neither is left with none.
    if (const std::vector<weft::BindingSlot> rivals = keys_.conflicts(slot, chord); !rivals.empty()) {
        const auto* rival = std::ranges::find(kButtons, rivals.front().event, &Button::event);
        if (rivals.size() > 1 || rival == kButtons.end() || slot.binding == before.size() ||
            keys_.map().at(rival->event).bindings[rivals.front().binding].kind != weft::Binding::Kind::Action) {
            refuse(" is taken.");
            return;
        }
        keys_.bind(rivals.front(), before[slot.binding].chord());
        status += ' ' + std::string(rival->caption) + " is now " + input_.layout().label(before[slot.binding]) + '.';
    }
    keys_.bind(slot, chord);
    show(status);
}

/// Brings the buttons up to date, and the status line unless `status` is empty.
void PauseMenu::show(const std::string& status) {
    if (!menu_) {
        return;
    }
    if (!status.empty()) {
        world_.set(world_.find("MenuStatus"), "Text", status);
    }
    for (std::size_t index = 0; index < kButtons.size(); ++index) {
        const Button& button = kButtons.at(index);
        world_.set(world_.find(button.entity), "Tint", index == selected_ ? kSelectedTint : weft::ColorA());
        if (button.event.empty()) {
            continue;
        }
        const std::vector<weft::Binding>& bindings = keys_.map().at(button.event).bindings;
        const std::size_t place = slotOf(index).binding;
        std::string label = place < bindings.size() ? input_.layout().label(bindings[place]) : "None";
        label = index == selected_ && input_.isCapturing() ? "?" : label;
        const float width = weft::Font::builtIn().layout(label, {.size = kButtonFontSize}).bounds.size().x;
        const weft::Entity name = world_.find(std::string(button.entity) + "Name");
        world_.set(name, "Text", label);
        world_.set(name, "FontSize", kButtonFontSize * kButtonTextWidth / std::max(width, kButtonTextWidth));
    }
}

} // namespace hello
