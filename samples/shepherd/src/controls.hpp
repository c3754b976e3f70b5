#pragma once

#include <weft/input/input.hpp>

namespace shepherd {

/// Names the player's controls, and changes them.
class Controls final : public weft::Service {
public:
    static constexpr std::string_view kName = "Controls";

    /// What can be rebound. In Controls.actionmap, each event's first binding is a key and its second a pad's button.
    struct Command {
        const char* caption;
        const char* event;
        std::size_t part;
    };
    static constexpr std::array kCommands{Command{"Up", "RUN", 0},    Command{"Down", "RUN", 1},
                                          Command{"Left", "RUN", 2},  Command{"Right", "RUN", 3},
                                          Command{"Bark", "BARK", 0}, Command{"Leap", "LEAP", 0}};

    Controls(weft::Context& context, weft::Input& input);

    /// A line of help, for the device that was used last.
    [[nodiscard]] std::string summary() const;
    /// A command's key and button, or a request for one.
    [[nodiscard]] std::string labelOf(std::size_t command) const;
    /// Gives a command the next key or button that is pressed. Whatever had that gets the command's old one.
    void rebind(std::size_t command);
    void reset() { keys_.reset(); }

    void visitState(weft::StateVisitor& visitor) const override { visitor.field("waiting", waiting_); }

private:
    [[nodiscard]] std::string labelOn(bool isPad, std::size_t command) const;
    void onCaptured(const weft::Chord& chord);

    weft::Input& input_;
    weft::Rebinding& keys_;
    std::size_t waiting_ = 0;
    bool usesPad_ = false;
    std::array<weft::Subscription, 2> subscriptions_;
};

} // namespace shepherd
