// The window, as a plugin. It feeds Input and shows what Graphics draws, and adds nothing to the simulation's state.
// It follows the `[Window]` settings while it runs.
#include "pads.hpp"
#include "renderer.hpp"
#include "sfml_versions.hpp"
#include "window_system.hpp"

#include <weft/graphics/font.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>
#include <weft/input/keyboard_layout.hpp>
#include <weft/window/window.hpp>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>

#include <algorithm>

namespace weft::window {
namespace {

/// Replaces each label that the font cannot draw with the key's Latin name, which a keyboard for another script has
/// printed on it too. If the font lacks the layout's script, all are replaced, so that no prompt mixes scripts.
KeyboardLayout withLegibleLabels(const KeyboardLayout& layout, const Font& font) {
    const auto isLegible = [&font](const std::string& label) {
        // A font's first glyph stands for every character that it lacks.
        return std::ranges::count(font.layout(label, {}).glyphs, 0, &TextLayout::Glyph::index) == 0;
    };
    const bool hasScript = isLegible(layout.label(layout.placeOf(Control("KEY_A")).value_or(Control("PLACE_A"))));
    std::vector<LayoutKey> keys = layout.differences();
    for (LayoutKey& each : keys) {
        if (!hasScript || !isLegible(each.label)) {
            each.label = each.key.value_or(each.place).label();
        }
    }
    return KeyboardLayout(keys);
}

/// Feeds Input from the keyboard, the mouse and the pads.
class DeviceReader {
public:
    DeviceReader(Context& context, Input& input, Assets& assets)
        : input_(input), pads_(context.config().get<float>("Input.PadNoise"), context.diagnostics()) {
        if (const Setting font = context.config().setting("Window.KeyFont"); !font.text.empty()) {
            keyFont_ = assets.load<Font>(font.text, font.where);
        }
    }

    /// Starts to read a window that was just made, in place of any earlier one.
    void attach(sf::WindowHandle window) {
        // No release will come for the old window's keys, so a loss of focus releases them.
        if (keyboardAndMouse_) {
            events_.push_back({.type = DeviceEvent::Type::Blur});
            events_.push_back({.type = DeviceEvent::Type::Focus});
        }
        keyboardAndMouse_ = openKeyboardAndMouse(window);
    }

    /// Gives Input all of the frame's events but those that a tool keeps.
    void read(const Letterbox& box, WindowTool* tool) {
        if (keyboardAndMouse_) {
            keyboardAndMouse_(events_);
        }
        std::vector<DeviceEvent> passed = std::exchange(events_, {});
        if (tool != nullptr) {
            passed = tool->filter(std::move(passed));
        }
        std::vector<DeviceEvent> all;
        for (DeviceEvent& event : passed) {
            const DeviceEvent::Type type = event.type;
            if (type == DeviceEvent::Type::Move) {
                event.position = box.toView(event.position);
            }
            all.push_back(std::move(event));
            if (type == DeviceEvent::Type::Blur || type == DeviceEvent::Type::Focus) {
                pads_.setFocus(type == DeviceEvent::Type::Focus, all);
            }
        }
        pads_.read(all);
        deliver(std::move(all));
    }

private:
    void deliver(std::vector<DeviceEvent> events) {
        // While a script plays, it is the only input, so that the run is the same as a headless one.
        const bool isPlaying = input_.isPlaying();
        if (std::exchange(isLayoutDue_, isPlaying) && !isPlaying && layout_ != input_.layout()) {
            input_.push(layout_.event());
        }
        for (DeviceEvent& event : events) {
            if (event.type == DeviceEvent::Type::Layout) {
                KeyboardLayout next =
                    withLegibleLabels(KeyboardLayout(event.layout), keyFont_ ? *keyFont_ : Font::builtIn());
                if (std::exchange(layout_, std::move(next)) == layout_) {
                    continue;
                }
                event = layout_.event();
            }
            if (!isPlaying) {
                input_.push(std::move(event));
            }
        }
    }

    Input& input_;
    Pads pads_;
    /// The font of `[Window] KeyFont`, if that is set.
    Asset<Font> keyFont_;
    /// The layout of the real keyboard.
    KeyboardLayout layout_;
    /// Whether `layout_` must be sent again, since an `--input` script may have given Input another.
    bool isLayoutDue_ = false;
    EventReader keyboardAndMouse_;
    std::vector<DeviceEvent> events_;
};

struct Settings {
    std::string title;
    sf::Vector2u size;
    bool isFullscreen = false;
    bool hasVSync = false;
    unsigned maxFrameRate = 0;

    static Settings of(const Config& config) {
        const auto size = config.get<Vec2>("Window.Size");
        return {config.get("Window.Title"), sf::Vector2u(sf::Vector2f(size.x, size.y)),
                config.get<bool>("Window.Fullscreen"), config.get<bool>("Window.VSync"),
                config.get<std::uint16_t>("Window.MaxFrameRate")};
    }
};

/// All objects that use the display. They are leaked together if it is lost.
struct Screen {
    Screen(Context& context, Input& input, Assets& assets) : devices(context, input, assets) {}

    /// This member comes first, since even a closed sf::RenderWindow opens the display.
    Registration display = requireDisplay();
    sf::RenderWindow window;
    DeviceReader devices;
    Renderer renderer;
};

class SfmlWindow final : public Window {
public:
    SfmlWindow(Context& context, Graphics& graphics, Input& input, Assets& assets)
        : context_(context), graphics_(graphics), screen_(std::make_unique<Screen>(context, input, assets)) {
        applySettings();
        context.addSystem(Phase::Devices, [this] { useDisplay([this] { readDevices(); }); });
        context.addSystem(Phase::Draw, [this] { useDisplay([this] { draw(); }); });
    }
    SfmlWindow(const SfmlWindow&) = delete;
    SfmlWindow& operator=(const SfmlWindow&) = delete;
    ~SfmlWindow() override {
        // Probe the display first. It may have gone since the last frame, and a destructor cannot be unwound.
        useDisplay([this] { static_cast<void>(window_.getPosition()); });
        if (!guard_.loss().empty()) {
            // Never read. It keeps the leak reachable until the process ends, so that a leak checker does not report
            /// it.
            [[maybe_unused]] static const Screen* volatile leaked = nullptr;
            leaked = screen_.release();
        }
    }

    Registration attach(WindowTool& tool) override {
        if (tool_ != nullptr) {
            throw Error("the window has a tool already", "set Inspector.Enabled to False to use another");
        }
        tool_ = &tool;
        return Registration([this] { tool_ = nullptr; });
    }

    [[nodiscard]] std::string clipboard() const override {
        sf::String text;
        useDisplay([&text] { text = sf::Clipboard::getString(); });
        const auto bytes = text.toUtf8();
        return {bytes.begin(), bytes.end()};
    }

    void setClipboard(std::string_view text) override {
        useDisplay([text] { sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end())); });
    }

private:
    /// Runs `work` unless the display is lost. A loss ends the run as if the player had quit, so that the game can save
    /// and a recording is finished.
    void useDisplay(const std::function<void()>& work) const {
        if (!guard_.loss().empty()) {
            return;
        }
        guard_.run(work);
        if (!guard_.loss().empty()) {
            context_.diagnostics().error({}, guard_.loss(), "the game ends");
            context_.quit(1);
        }
    }

    void applySettings() {
        if (std::exchange(revision_, context_.config().revision()) == context_.config().revision()) {
            return;
        }
        // SFML would print that a driver has no vertical sync, which is no fault of the game's.
        const Registration restoreErrorStream([stream = sf::err().rdbuf(nullptr)] { sf::err().rdbuf(stream); });
        const Settings wanted = Settings::of(context_.config());
        const sf::String title = sf::String::fromUtf8(wanted.title.begin(), wanted.title.end());
        if (!window_.isOpen() || wanted.isFullscreen != settings_.isFullscreen) {
            // SFML makes the first title the window's class. The real one follows once the window listens for keys.
            const std::string name = context_.config().get("Game.Name");
            openWindow(window_, wanted.size, sf::String::fromUtf8(name.begin(), name.end()), wanted.isFullscreen);
            keepOnScreen();
            devices_.attach(handleOf(window_));
        } else if (wanted.size != settings_.size && !wanted.isFullscreen) {
            window_.setSize(wanted.size);
        }
        window_.setTitle(title);
        // Asking the display anything sends it the title, which would otherwise wait for the next frame.
        static_cast<void>(window_.getPosition());
        window_.setVerticalSyncEnabled(wanted.hasVSync);
        window_.setFramerateLimit(wanted.maxFrameRate);
        settings_ = wanted;
    }

    /// SFML 2.5 centres a window by the screen's width in both directions, which can hang it off the bottom.
    void keepOnScreen() {
        const sf::Vector2i spare = sf::Vector2i(desktopSize()) - sf::Vector2i(window_.getSize());
        if (window_.getPosition().y > spare.y) {
            window_.setPosition({std::max(spare.x / 2, 0), std::max(spare.y / 2, 0)});
        }
    }

    [[nodiscard]] Letterbox letterbox() const {
        const Vec2 size = glm::max(Vec2(window_.getSize().x, window_.getSize().y), 1.F);
        return {graphics_.viewSize(), size, tool_ != nullptr ? tool_->widthIn(size.x) : 0};
    }

    void readDevices() {
        applySettings();
        if (pollForClosing(window_)) {
            context_.quit();
        }
        devices_.read(letterbox(), tool_);
    }

    void draw() {
        const Letterbox box = letterbox();
        screen_->renderer.draw(graphics_.draw(context_.frameFraction(), box.scale()), window_, box.reserved);
        if (tool_ != nullptr && tool_->draw(box)) {
            window_.resetGLStates();
        }
        window_.display();
    }

    Context& context_;
    Graphics& graphics_;
    mutable DisplayGuard guard_;
    std::unique_ptr<Screen> screen_;
    sf::RenderWindow& window_ = screen_->window;
    DeviceReader& devices_ = screen_->devices;
    WindowTool* tool_ = nullptr;
    Settings settings_;
    std::optional<std::uint64_t> revision_;
};

} // namespace
} // namespace weft::window

WEFT_PLUGIN(registry) {
    registry.addService<weft::window::SfmlWindow, weft::Graphics, weft::Input, weft::Assets>();
}
