// The window, as a plugin. It feeds Input and shows what Graphics draws, and adds nothing to the simulation's state.
// It follows the `[Window]` settings while it runs.
#include "device_reader.hpp"
#include "display_probe.hpp"
#include "renderer.hpp"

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

class SfmlWindow final : public Window {
public:
    SfmlWindow(Context& context, Graphics& graphics, Input& input)
        : context_(context), graphics_(graphics), devices_(context, input) {
        followSettings();
        context.addSystem(Phase::Devices, [this] { readDevices(); });
        context.addSystem(Phase::Draw, [this] { draw(); });
    }

    Registration attach(WindowTool& tool) override {
        if (tool_ != nullptr) {
            throw Error("the window has a tool already", "set Inspector.Enabled to False to use another");
        }
        tool_ = &tool;
        return Registration([this] { tool_ = nullptr; });
    }

    [[nodiscard]] std::string clipboard() const override {
        const auto bytes = sf::Clipboard::getString().toUtf8();
        return {bytes.begin(), bytes.end()};
    }

    void setClipboard(std::string_view text) override {
        sf::Clipboard::setString(sf::String::fromUtf8(text.begin(), text.end()));
    }

private:
    void followSettings() {
        if (std::exchange(revision_, context_.config().revision()) == context_.config().revision()) {
            return;
        }
        // SFML would print that a driver has no vertical sync, which is no fault of the game's.
        const Registration speakAgain([stream = sf::err().rdbuf(nullptr)] { sf::err().rdbuf(stream); });
        const Settings wanted = Settings::of(context_.config());
        const sf::String title = sf::String::fromUtf8(wanted.title.begin(), wanted.title.end());
        if (!window_.isOpen() || wanted.isFullscreen != settings_.isFullscreen) {
            window_.create(wanted.isFullscreen ? sf::VideoMode::getDesktopMode()
                                               : sf::VideoMode(wanted.size.x, wanted.size.y),
                           title, wanted.isFullscreen ? sf::Style::Fullscreen : sf::Style::Default);
            keepOnScreen();
            devices_.attach(window_);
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
        const sf::VideoMode screen = sf::VideoMode::getDesktopMode();
        const sf::Vector2i spare =
            sf::Vector2i(sf::Vector2u(screen.width, screen.height)) - sf::Vector2i(window_.getSize());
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
        for (sf::Event event{}; window_.pollEvent(event);) {
            if (event.type == sf::Event::Closed) {
                context_.quit();
            } else {
                devices_.take(event);
            }
        }
        devices_.finishFrame(letterbox(), tool_);
    }

    void draw() {
        const Letterbox box = letterbox();
        renderer_.draw(graphics_.draw(context_.frameFraction(), box.scale()), window_, box.reserved);
        if (tool_ != nullptr && tool_->draw(box)) {
            window_.resetGLStates();
        }
        window_.display();
    }

    Context& context_;
    Graphics& graphics_;
    /// First, since even a closed window opens the display.
    Registration display_ = requireDisplay();
    sf::RenderWindow window_;
    DeviceReader devices_;
    Renderer renderer_;
    WindowTool* tool_ = nullptr;
    Settings settings_;
    std::optional<std::uint64_t> revision_;
};

} // namespace
} // namespace weft::window

WEFT_PLUGIN(registry) {
    registry.addService<weft::window::SfmlWindow, weft::Graphics, weft::Input>();
}
