#include "gui_input.hpp"

#include "widgets.hpp"

namespace weft::inspector {
namespace {

constexpr auto kGuiKeys = std::to_array<std::pair<ImGuiKey, Control>>({
    {ImGuiKey_Tab, Control("KEY_TAB")},
    {ImGuiKey_LeftArrow, Control("KEY_LEFT")},
    {ImGuiKey_RightArrow, Control("KEY_RIGHT")},
    {ImGuiKey_UpArrow, Control("KEY_UP")},
    {ImGuiKey_DownArrow, Control("KEY_DOWN")},
    {ImGuiKey_Home, Control("KEY_HOME")},
    {ImGuiKey_End, Control("KEY_END")},
    {ImGuiKey_Delete, Control("KEY_DELETE")},
    {ImGuiKey_Backspace, Control("KEY_BACKSPACE")},
    {ImGuiKey_Enter, Control("KEY_RETURN")},
    {ImGuiKey_Escape, Control("KEY_ESCAPE")},
    {ImGuiKey_A, Control("KEY_A")},
    {ImGuiKey_C, Control("KEY_C")},
    {ImGuiKey_V, Control("KEY_V")},
    {ImGuiKey_X, Control("KEY_X")},
    {ImGuiKey_Y, Control("KEY_Y")},
    {ImGuiKey_Z, Control("KEY_Z")},
});

#if IMGUI_VERSION_NUM >= 18900
void prepareInput(ImGuiIO& io) {
    // InputRouter already gives each press and release a frame of its own.
    io.ConfigInputTrickleEventQueue = false;
}

void setKey(ImGuiIO& io, ImGuiKey key, bool isDown) {
    io.AddKeyEvent(key, isDown);
}

void setModifiers(ImGuiIO& io, bool control, bool shift) {
    io.AddKeyEvent(ImGuiMod_Ctrl, control);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
}

void setButton(ImGuiIO& io, ImGuiMouseButton button, bool isDown) {
    io.AddMouseButtonEvent(button, isDown);
}

void movePointer(ImGuiIO& io, Vec2 position) {
    io.AddMousePosEvent(position.x, position.y);
}

void turnWheel(ImGuiIO& io, float notches) {
    io.AddMouseWheelEvent(0, notches);
}
#else
void prepareInput(ImGuiIO& io) {
    // Each key is its own index, so that `IsKeyDown` takes a key, as in later versions.
    for (const auto& [key, control] : kGuiKeys) {
        io.KeyMap[key] = key;
    }
}

void setKey(ImGuiIO& io, ImGuiKey key, bool isDown) {
    io.KeysDown[key] = isDown;
}

void setModifiers(ImGuiIO& io, bool control, bool shift) {
    io.KeyCtrl = control;
    io.KeyShift = shift;
}

void setButton(ImGuiIO& io, ImGuiMouseButton button, bool isDown) {
    io.MouseDown[button] = isDown;
}

void movePointer(ImGuiIO& io, Vec2 position) {
    io.MousePos = toIm(position);
}

void turnWheel(ImGuiIO& io, float notches) {
    io.MouseWheel += notches;
}
#endif

} // namespace

GuiInput::GuiInput() {
    prepareInput(ImGui::GetIO());
}

void GuiInput::feed(const DeviceEvent& event) {
    ImGuiIO& io = ImGui::GetIO();
    switch (event.type) {
    case DeviceEvent::Type::Change:
        held_[event.control.index()] = event.value != 0;
        sendHeld();
        break;
    case DeviceEvent::Type::Move:
        movePointer(io, event.position);
        break;
    case DeviceEvent::Type::Wheel:
        turnWheel(io, event.value);
        break;
    case DeviceEvent::Type::Text:
        io.AddInputCharactersUTF8(event.text.c_str());
        break;
    default:
        held_.reset();
        sendHeld();
    }
}

void GuiInput::sendHeld() const {
    ImGuiIO& io = ImGui::GetIO();
    const auto isDown = [this](Control control) { return held_[control.index()]; };
    setModifiers(io, isDown(Control("KEY_LCONTROL")) || isDown(Control("KEY_RCONTROL")),
                 isDown(Control("KEY_LSHIFT")) || isDown(Control("KEY_RSHIFT")));
    for (const auto& [key, control] : kGuiKeys) {
        setKey(io, key, isDown(control));
    }
    setButton(io, ImGuiMouseButton_Left, isDown(Control("MOUSE_BUTTON_LEFT")));
    setButton(io, ImGuiMouseButton_Right, isDown(Control("MOUSE_BUTTON_RIGHT")));
}

} // namespace weft::inspector
