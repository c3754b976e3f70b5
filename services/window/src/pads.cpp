#include "pads.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace weft::window {
namespace {

/// In the order of SDL_GameControllerButton.
constexpr std::array kPadButtons{Control("GP_BUTTON_RDOWN"), Control("GP_BUTTON_RRIGHT"), Control("GP_BUTTON_RLEFT"),
                                 Control("GP_BUTTON_RUP"),   Control("GP_BUTTON_SELECT"), Control("GP_BUTTON_GUIDE"),
                                 Control("GP_BUTTON_START"), Control("GP_BUTTON_LSTICK"), Control("GP_BUTTON_RSTICK"),
                                 Control("GP_BUTTON_L1"),    Control("GP_BUTTON_R1"),     Control("GP_BUTTON_LUP"),
                                 Control("GP_BUTTON_LDOWN"), Control("GP_BUTTON_LLEFT"),  Control("GP_BUTTON_LRIGHT")};
/// In the order of SDL_GameControllerAxis.
constexpr std::array kPadAxes{Control("GP_AXIS_LEFT_X"),       Control("GP_AXIS_LEFT_Y"),
                              Control("GP_AXIS_RIGHT_X"),      Control("GP_AXIS_RIGHT_Y"),
                              Control("GP_AXIS_LEFT_TRIGGER"), Control("GP_AXIS_RIGHT_TRIGGER")};

DeviceEvent axisEvent(std::size_t axis, Sint16 position, float noise) {
    const float tilt = std::min(std::abs(static_cast<float>(position)) / SDL_JOYSTICK_AXIS_MAX, 1.0F);
    const float size = std::clamp(2 * (tilt - noise), 0.0F, tilt);
    // SDL's sticks count downward.
    const bool isFlipped = axis == SDL_CONTROLLER_AXIS_LEFTY || axis == SDL_CONTROLLER_AXIS_RIGHTY;
    return DeviceEvent::axis(kPadAxes.at(axis), size > 0 && (position < 0) != isFlipped ? -size : size);
}

std::string textOf(const char* text) {
    return text != nullptr ? text : "";
}

} // namespace

struct Pads::Slot {
    /// The model's GUID and, if the pad reports one, its serial number.
    std::string identity;
    /// The device's path. It tells apart two pads of one identity, as long as each gets its old path back.
    std::string path;
    /// Null while the pad is unplugged.
    std::unique_ptr<SDL_GameController, decltype(&SDL_GameControllerClose)> controller{nullptr,
                                                                                       SDL_GameControllerClose};
};

Pads::Pads(float noise, Diagnostics& diagnostics) : noise_(noise), diagnostics_(diagnostics) {
    // SDL would take over Ctrl-C, wait for the focus of a window of its own, and name Nintendo's buttons by their
    // letters.
    SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    SDL_SetHint(SDL_HINT_GAMECONTROLLER_USE_BUTTON_LABELS, "0");
    isStarted_ = SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER) == 0;
    if (!isStarted_) {
        diagnostics.warning({}, fmt::format("pads cannot be read: {}", SDL_GetError()));
    }
}

Pads::~Pads() {
    slots_.clear();
    if (isStarted_) {
        SDL_QuitSubSystem(SDL_INIT_GAMECONTROLLER);
    }
}

int Pads::numberOf(int instance) const {
    const auto found = std::ranges::find_if(slots_, [instance](const Slot& slot) {
        return slot.controller &&
               SDL_JoystickInstanceID(SDL_GameControllerGetJoystick(slot.controller.get())) == instance;
    });
    return found != slots_.end() ? static_cast<int>(found - slots_.begin()) + 1 : 0;
}

void Pads::plug(int deviceIndex, std::vector<DeviceEvent>& events) {
    if (SDL_IsGameController(deviceIndex) == SDL_FALSE) {
        diagnostics_.warning({},
                             fmt::format("the layout of the pad {} is not known, so it is not used",
                                         textOf(SDL_JoystickNameForIndex(deviceIndex))),
                             "give its mapping in SDL_GAMECONTROLLERCONFIG");
        return;
    }
    if (numberOf(SDL_JoystickGetDeviceInstanceID(deviceIndex)) != 0) {
        return;
    }
    Slot pad;
    pad.controller.reset(SDL_GameControllerOpen(deviceIndex));
    if (!pad.controller) {
        diagnostics_.warning({}, fmt::format("a pad cannot be opened: {}", SDL_GetError()));
        return;
    }
    const SDL_JoystickGUID model = SDL_JoystickGetDeviceGUID(deviceIndex);
    pad.identity = std::string(std::begin(model.data), std::end(model.data)) +
                   textOf(SDL_GameControllerGetSerial(pad.controller.get()));
#if SDL_VERSION_ATLEAST(2, 24, 0)
    pad.path = textOf(SDL_GameControllerPath(pad.controller.get()));
#endif
    const auto matchScore = [&pad](const Slot& slot) {
        const int sameIdentityScore = slot.path == pad.path ? 3 : 2;
        const int freeScore = slot.identity == pad.identity ? sameIdentityScore : 1;
        return slot.controller ? 0 : freeScore;
    };
    // A pad gets its old slot back. It takes another pad's free slot only when there are no new ones left.
    auto slot = std::ranges::max_element(slots_, {}, matchScore);
    if (std::ssize(slots_) < kMaxPads && (slot == slots_.end() || matchScore(*slot) < 2)) {
        slot = slots_.emplace(slots_.end());
    } else if (slot->controller) {
        diagnostics_.warning({}, fmt::format("a pad past the limit of {} is not used", kMaxPads));
        return;
    }
    *slot = std::move(pad);
    events.push_back({.type = DeviceEvent::Type::Plug, .pad = static_cast<int>(slot - slots_.begin()) + 1});
}

void Pads::change(int instance, const DeviceEvent& event, std::vector<DeviceEvent>& events) const {
    if (const int pad = numberOf(instance); pad != 0 && hasFocus_) {
        events.emplace_back(event).pad = pad;
    }
}

void Pads::read(std::vector<DeviceEvent>& events) {
    for (SDL_Event event{}; isStarted_ && SDL_PollEvent(&event) != 0;) {
        const bool isButton = event.type == SDL_CONTROLLERBUTTONDOWN || event.type == SDL_CONTROLLERBUTTONUP;
        if (event.type == SDL_JOYDEVICEADDED) {
            plug(event.jdevice.which, events);
        } else if (const int pad = event.type == SDL_JOYDEVICEREMOVED ? numberOf(event.jdevice.which) : 0; pad != 0) {
            slots_[static_cast<std::size_t>(pad - 1)].controller.reset();
            events.push_back({.type = DeviceEvent::Type::Unplug, .pad = pad});
        } else if (isButton && event.cbutton.button < kPadButtons.size()) {
            change(event.cbutton.which,
                   {.control = kPadButtons[event.cbutton.button],
                    .value = event.cbutton.state == SDL_PRESSED ? 1.0F : 0.0F},
                   events);
        } else if (event.type == SDL_CONTROLLERAXISMOTION && event.caxis.axis < kPadAxes.size()) {
            change(event.caxis.which, axisEvent(event.caxis.axis, event.caxis.value, noise_), events);
        }
    }
}

void Pads::setFocus(bool hasFocus, std::vector<DeviceEvent>& events) {
    hasFocus_ = hasFocus;
    for (std::size_t place = 0; hasFocus && place < slots_.size(); ++place) {
        SDL_GameController* controller = slots_[place].controller.get();
        const auto add = [&](const DeviceEvent& event) {
            if (event.value != 0) {
                events.emplace_back(event).pad = static_cast<int>(place) + 1;
            }
        };
        for (std::size_t button = 0; controller != nullptr && button < kPadButtons.size(); ++button) {
            const Uint8 state = SDL_GameControllerGetButton(controller, static_cast<SDL_GameControllerButton>(button));
            add({.control = kPadButtons[button], .value = static_cast<float>(state)});
        }
        for (std::size_t axis = 0; controller != nullptr && axis < kPadAxes.size(); ++axis) {
            add(axisEvent(axis, SDL_GameControllerGetAxis(controller, static_cast<SDL_GameControllerAxis>(axis)),
                          noise_));
        }
    }
}

} // namespace weft::window
