// The window, as a plugin. It feeds Input and shows what Graphics draws, and adds nothing to the simulation's state.
// It follows the `[Window]` settings while it runs.
#include "device_reader.hpp"
#include "display.hpp"
#include "renderer.hpp"
#include "sfml_versions.hpp"

#include <weft/graphics/graphics.hpp>
#include <weft/host/plugin.hpp>
#include <weft/input/input.hpp>

#include <SFML/Graphics/RenderWindow.hpp>
#include <SFML/System/Err.hpp>
#include <SFML/Window/Clipboard.hpp>

namespace weft::window {
namespace {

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

/// All that uses the display.
struct Screen {
    Screen(Context& context, Input& input, Assets& assets) : devices(context, input, assets) {}

    /// First, since even a closed window opens the display.
    Registration display = requireDisplay();
    sf::RenderWindow window;
    DeviceReader devices;
    Renderer renderer;
};

class SfmlWindow final : public Window {
public:
    SfmlWindow(Context& context, Graphics& graphics, Input& input, Assets& assets)
        : context_(context), graphics_(graphics), screen_(std::make_unique<Screen>(context, input, assets)) {
        followSettings();
        context.addSystem(Phase::Devices, [this] { useDisplay([this] { readDevices(); }); });
        context.addSystem(Phase::Draw, [this] { useDisplay([this] { draw(); }); });
    }
    SfmlWindow(const SfmlWindow&) = delete;
    SfmlWindow& operator=(const SfmlWindow&) = delete;
    ~SfmlWindow() override {
        // The display may have gone since the last frame, and a destructor cannot be left half way. This asks it.
        useDisplay([this] { static_cast<void>(window_.getPosition()); });
        if (!guard_.loss().empty()) {
            [[maybe_unused]] static const Screen* volatile abandoned = nullptr;
            abandoned = screen_.release();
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
    /// If the display is lost, the run ends as if the player had quit, so that the game can save and a recording is
    /// finished.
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

    void followSettings() {
        if (std::exchange(revision_, context_.config().revision()) == context_.config().revision()) {
            return;
        }
        // SFML would print that a driver has no vertical sync, which is no fault of the game's.
        const Registration speakAgain([stream = sf::err().rdbuf(nullptr)] { sf::err().rdbuf(stream); });
        const Settings wanted = Settings::of(context_.config());
        const sf::String title = sf::String::fromUtf8(wanted.title.begin(), wanted.title.end());
        if (!window_.isOpen() || wanted.isFullscreen != settings_.isFullscreen) {
            openWindow(window_, wanted.size, title, wanted.isFullscreen);
            keepOnScreen();
            devices_.attach(handleOf(window_));
        } else if (wanted.size != settings_.size && !wanted.isFullscreen) {
            window_.setSize(wanted.size);
        }
        window_.setTitle(title);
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
        followSettings();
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
