#include "gui.hpp"

#include "widgets.hpp"

#include <weft/graphics/font.hpp>

#include <imgui_internal.h>

#include <algorithm>
#include <cstring>

namespace weft::inspector {
namespace {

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

ImGuiContext* createContext() {
    ImGuiContext* context = ImGui::CreateContext();
    ImGui::SetCurrentContext(context);
    return context;
}

} // namespace

Gui::Gui(Window& window, float scale) : window_(window), context_(createContext()) {
    ImGuiIO& io = ImGui::GetIO();
    // A run never writes into the folder that it is started from.
    io.IniFilename = nullptr;
    io.LogFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    io.ConfigDragClickToInputText = true;
    setStyle(ImGui::GetStyle(), scale);
    loadFont(scale);
    connectClipboard();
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

void Gui::connectClipboard() {
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = this;
    io.SetClipboardTextFn = [](void* self, const char* text) { static_cast<Gui*>(self)->window_.setClipboard(text); };
    io.GetClipboardTextFn = [](void* self) {
        Gui& gui = *static_cast<Gui*>(self);
        gui.clipboard_ = gui.window_.clipboard();
        return gui.clipboard_.c_str();
    };
}

void Gui::frame(Vec2 size, const std::vector<DeviceEvent>& events, const std::function<void()>& build) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    const auto now = std::chrono::steady_clock::now();
    // A slow frame must not make a key repeat.
    io.DeltaTime = std::clamp(std::chrono::duration<float>(now - std::exchange(lastFrame_, now)).count(), 1e-4F, 0.1F);
    io.DisplaySize = toIm(size);
    io.Fonts->SetTexID(painter_.textureOf(glyphs_));
    for (const DeviceEvent& event : events) {
        input_.feed(event);
    }
    ImGui::NewFrame();
    build();
    hasPopup_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    ImGui::Render();
    // `io.WantTextInput` follows a frame later, by when the game would have had the first letter.
    isTyping_ = context_->WantTextInputNextFrame == 1;
    painter_.draw(*ImGui::GetDrawData());
}

} // namespace weft::inspector
