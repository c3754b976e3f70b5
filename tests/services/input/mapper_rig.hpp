#pragma once

#include "maps.hpp"

#include <weft/core/names.hpp>
#include <weft/input/action_mapper.hpp>

namespace weft::testing {

/// An ActionMapper that is driven by scripts, and whose messages are written short.
class MapperRig : public ActionMapper {
public:
    MapperRig() = default;
    explicit MapperRig(std::string_view events) { add(events); }

    std::uint64_t add(std::string_view events, std::string_view attributes = "", int player = 0) {
        return activate(loaded(mapText(events, attributes)), player);
    }

    /// Runs a script, whose steps count from now, to its end and for at least `steps`. Returns its actions: `3+JUMP` is
    /// an activation in step 3, `=` a hold and `-` a deactivation; `@2` follows for player 2.
    std::string play(std::string_view text, std::uint64_t steps = 1) {
        const std::vector<TimedEvent> script = scripted(text);
        actions_.clear();
        raw_.clear();
        messages.clear();
        auto next = script.begin();
        for (std::uint64_t now = 0; now < steps || next != script.end(); ++now) {
            std::vector<DeviceEvent> events;
            for (; next != script.end() && next->step == now; ++next) {
                events.push_back(next->event);
            }
            for (const InputMessage& message : step(events)) {
                note(now, message);
            }
        }
        return join(actions_, " ");
    }

    /// The last script's KeyDown and KeyUp messages, in the same form.
    [[nodiscard]] std::string raw() const { return join(raw_, " "); }

    /// The last script's messages of one type.
    template <class T>
    [[nodiscard]] std::vector<T> all() const {
        std::vector<T> found;
        for (const InputMessage& message : messages) {
            if (const T* wanted = std::get_if<T>(&message)) {
                found.push_back(*wanted);
            }
        }
        return found;
    }

    /// An event's value after a script.
    Vec2 valueAfter(std::string_view text, std::string_view name = "E") {
        play(text);
        return state(name).value;
    }

    std::vector<InputMessage> messages;

private:
    void note(std::uint64_t now, const InputMessage& message) {
        messages.push_back(message);
        if (const auto* action = std::get_if<ActionMessage>(&message)) {
            actions_.push_back(fmt::format("{}{}{}{}", now, signOf(action->phase), action->name,
                                           action->player == 0 ? "" : fmt::format("@{}", action->player)));
        } else if (const auto* down = std::get_if<KeyDown>(&message)) {
            raw_.push_back(fmt::format("{}+{}", now, down->key.name()));
        } else if (const auto* up = std::get_if<KeyUp>(&message)) {
            raw_.push_back(fmt::format("{}-{}", now, up->key.name()));
        }
    }

    std::vector<std::string> actions_;
    std::vector<std::string> raw_;
};

} // namespace weft::testing
