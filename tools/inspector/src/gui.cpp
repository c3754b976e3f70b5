#include "gui.hpp"

#include "widgets.hpp"

#include <weft/graphics/font.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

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

void setColors(ImGuiStyle& style) {
    const auto paint = [&style](ImU32 color, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) {
            style.Colors[part] = ImGui::ColorConvertU32ToFloat4(color);
        }
    };
    paint(kTextColor, {ImGuiCol_Text});
    paint(kFaintColor, {ImGuiCol_TextDisabled});
    paint(IM_COL32(27, 30, 38, 255), {ImGuiCol_WindowBg, ImGuiCol_Tab});
    paint(IM_COL32(17, 19, 25, 255), {ImGuiCol_PopupBg});
    paint(IM_COL32(43, 48, 61, 255), {ImGuiCol_FrameBg});
    paint(IM_COL32(54, 60, 76, 255), {ImGuiCol_Button, ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_Border,
                                      ImGuiCol_Separator, ImGuiCol_TableBorderLight, ImGuiCol_TableBorderStrong});
    paint(IM_COL32(72, 80, 100, 255), {ImGuiCol_ScrollbarGrab, ImGuiCol_ButtonHovered});
    paint(IM_COL32(44, 72, 104, 255), {ImGuiCol_Header, ImGuiCol_TabActive});
    paint(IM_COL32(56, 94, 136, 255), {ImGuiCol_HeaderHovered, ImGuiCol_HeaderActive, ImGuiCol_TabHovered,
                                       ImGuiCol_ButtonActive, ImGuiCol_TextSelectedBg});
    paint(IM_COL32(74, 124, 178, 255), {ImGuiCol_SliderGrab, ImGuiCol_SliderGrabActive, ImGuiCol_PlotHistogram});
    paint(kAccentColor, {ImGuiCol_CheckMark, ImGuiCol_NavHighlight});
    paint(IM_COL32(255, 255, 255, 6), {ImGuiCol_TableRowBgAlt});
    paint(0, {ImGuiCol_ScrollbarBg});
}

void setStyle(ImGuiStyle& style, float scale) {
    style.WindowPadding = {10, 10};
    style.FramePadding = {6, 3};
    style.ItemSpacing = {6, 5};
    style.CellPadding = {4, 2};
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.TabRounding = style.PopupRounding = style.ChildRounding = 4;
    style.ScrollbarSize = 11;
    style.ScaleAllSizes(scale);
    setColors(style);
}

} // namespace

Gui::Gui(Window& window, float scale) : window_(window), context_(ImGui::CreateContext()) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    // A run never writes into the folder that it is started from.
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    setStyle(ImGui::GetStyle(), scale);
    loadFont(scale);
    io.ClipboardUserData = this;
    io.SetClipboardTextFn = [](void* self, const char* text) { static_cast<Gui*>(self)->window_.setClipboard(text); };
    io.GetClipboardTextFn = [](void* self) {
        Gui& gui = *static_cast<Gui*>(self);
        gui.clipboard_ = gui.window_.clipboard();
        return gui.clipboard_.c_str();
    };
}

Gui::~Gui() {
    ImGui::DestroyContext(context_);
}

void Gui::loadFont(float scale) {
    static constexpr auto kRanges = std::to_array<ImWchar>({0x20, 0x4FF, 0x2010, 0x2212, 0});
    ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
    const std::string_view bytes = Font::builtInFile();
    void* owned = std::memcpy(ImGui::MemAlloc(bytes.size()), bytes.data(), bytes.size());
    ImFontConfig config;
    config.RasterizerMultiply = 1.15F;
    atlas.AddFontFromMemoryTTF(owned, static_cast<int>(bytes.size()), std::round(kFontPixels * scale), &config,
                               kRanges.data());
    unsigned char* texels = nullptr;
    Bitmap bitmap;
    atlas.GetTexDataAsRGBA32(&texels, &bitmap.width, &bitmap.height);
    bitmap = Bitmap::filled(bitmap.width, bitmap.height);
    std::copy_n(reinterpret_cast<const Texel*>(texels), bitmap.texels.size(), bitmap.texels.begin());
    glyphs_ = std::make_shared<const Bitmap>(std::move(bitmap));
}

void Gui::feed(const std::vector<DeviceEvent>& events) {
    ImGuiIO& io = ImGui::GetIO();
    float wheel = 0;
    for (const DeviceEvent& event : events) {
        if (event.type == DeviceEvent::Type::Change) {
            held_[event.control.index()] = event.value != 0;
        } else if (event.type == DeviceEvent::Type::Move) {
            pointer_ = event.position;
        } else if (event.type == DeviceEvent::Type::Wheel) {
            wheel += event.value;
        } else if (event.type == DeviceEvent::Type::Text) {
            io.AddInputCharactersUTF8(event.text.c_str());
        } else {
            held_.reset();
        }
    }
    const auto isDown = [this](Control control) { return held_[control.index()]; };
    const bool hasControl = isDown(Control("KEY_LCONTROL")) || isDown(Control("KEY_RCONTROL"));
    const bool hasShift = isDown(Control("KEY_LSHIFT")) || isDown(Control("KEY_RSHIFT"));
#if IMGUI_VERSION_NUM >= 18900
    // InputRouter already gives each press and release a frame of its own.
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(pointer_.x, pointer_.y);
    io.AddMouseWheelEvent(0, wheel);
    io.AddMouseButtonEvent(ImGuiMouseButton_Left, isDown(Control("MOUSE_BUTTON_LEFT")));
    io.AddMouseButtonEvent(ImGuiMouseButton_Right, isDown(Control("MOUSE_BUTTON_RIGHT")));
    io.AddKeyEvent(ImGuiMod_Ctrl, hasControl);
    io.AddKeyEvent(ImGuiMod_Shift, hasShift);
    for (const auto& [key, control] : kGuiKeys) {
        io.AddKeyEvent(key, isDown(control));
    }
#else
    io.MousePos = toIm(pointer_);
    io.MouseWheel += wheel;
    io.MouseDown[ImGuiMouseButton_Left] = isDown(Control("MOUSE_BUTTON_LEFT"));
    io.MouseDown[ImGuiMouseButton_Right] = isDown(Control("MOUSE_BUTTON_RIGHT"));
    io.KeyCtrl = hasControl;
    io.KeyShift = hasShift;
    for (const auto& [key, control] : kGuiKeys) {
        // Each key is its own index, so that `IsKeyDown` takes a key, as in later versions.
        io.KeyMap[key] = key;
        io.KeysDown[key] = isDown(control);
    }
#endif
}

void Gui::frame(Vec2 size, const std::vector<DeviceEvent>& events, const std::function<void()>& build) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    const auto now = std::chrono::steady_clock::now();
    // A slow frame must not make a key repeat.
    io.DeltaTime = std::clamp(std::chrono::duration<float>(now - std::exchange(lastFrame_, now)).count(), 1e-4F, 0.1F);
    io.DisplaySize = toIm(size);
    io.Fonts->SetTexID(painter_.textureOf(glyphs_));
    feed(events);
    ImGui::NewFrame();
    build();
    hasPopup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    // `io.WantTextInput` follows a frame later, by when the game would have had the first letter.
    isTyping_ = context_->WantTextInputNextFrame == 1;
    painter_.draw(*ImGui::GetDrawData());
}

} // namespace weft::inspector
