#pragma once

#include <weft/input/input.hpp>
#include <weft/world/world.hpp>

namespace hello {

/// Pauses the game and lets the player rebind its keys. What it shows is a second world, and what it listens to is a
/// second action map, which hides every control from the game for as long as it is active.
class PauseMenu final : public weft::Service {
public:
    static constexpr std::string_view kName = "PauseMenu";
    static constexpr const char* kMenuMap = "urn:gamebryo-actionmap:PauseMenuActionMap";
    static constexpr const char* kWorld = "urn:emergent-world:PauseMenu";

    PauseMenu(weft::Context& context, weft::World& world, weft::Input& input);
    PauseMenu(const PauseMenu&) = delete;
    PauseMenu& operator=(const PauseMenu&) = delete;
    /// Closes the menu, since the one that follows a reload of the plugin would not know of it.
    ~PauseMenu() override;

private:
    void open();
    void close();
    void onAction(const weft::ActionMessage& action);
    void move(int rows, int columns);
    bool pointAt(weft::Vec2 pointer);
    void choose();
    void onCaptured(const weft::ControlCaptured& press);
    void show(const std::string& status);
    [[nodiscard]] weft::BindingSlot slotOf(std::size_t button) const;

    weft::Context& context_;
    weft::World& world_;
    weft::Input& input_;
    weft::Rebinding& keys_;
    std::optional<weft::WorldId> menu_;
    weft::ActiveMap menuKeys_;
    std::size_t selected_ = 0;
    std::vector<weft::Subscription> subscriptions_;
};

} // namespace hello
