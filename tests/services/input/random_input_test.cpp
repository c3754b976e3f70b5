#include "mapper_rig.hpp"

#include <weft/core/random.hpp>

#include <glm/ext/vector_double2.hpp>
#include <gmock/gmock.h>

#include <map>
#include <set>

namespace weft::testing {
namespace {

constexpr std::array kRandomButtons{"KEY_W",        "KEY_S",        "KEY_A",      "KEY_D",       "GP_BUTTON_L1",
                                    "KEY_LCONTROL", "KEY_RCONTROL", "KEY_LSHIFT", "GP_BUTTON_R1"};
constexpr std::array kRandomAxes{"GP_AXIS_LEFT_X", "GP_AXIS_LEFT_Y"};

/// Makes maps and device events from few controls, so that they often meet.
class Chance : public Random {
public:
    explicit Chance(std::uint64_t seed) : Random(seed, "input") {}

    template <class Choices>
    auto oneOf(const Choices& choices) {
        return choices.at(below(choices.size()));
    }
    int upTo(int highest) { return static_cast<int>(below(static_cast<std::uint64_t>(highest) + 1)); }

    /// A plain one has only what the reference model knows.
    std::string action(bool isPlain) {
        std::string more = fmt::format(R"(DeviceID="{}" )", upTo(2));
        if (!isPlain) {
            more += oneOf(std::array{"", "", R"(Modifiers="CTRL" )", R"(Modifiers="LCTRL|SHIFT" )"});
            more += oneOf(std::array{"", "", R"(Hold="0.05")", R"(Taps="2")", R"(DeadZone="0.3" Scale="3")",
                                     R"(DeadZone="0.1" DeadZoneShape="AXIAL" Invert="true")"});
        }
        switch (below(isPlain ? 5 : 6)) {
        case 0:
            return wasd(more);
        case 1:
            return leftStick(more);
        case 2:
            return on(oneOf(kRandomAxes), more + R"( MinRange="0.25")");
        case 5:
            return on(oneOf(std::array{"MOUSE_WHEEL_UP", "MOUSE_MOTION_X"}), more);
        default:
            return on(isPlain || below(3) != 0 ? oneOf(kRandomButtons) : oneOf(std::array{"PLACE_W", "PLACE_ISO"}),
                      more);
        }
    }

    ActionMap map(std::string_view prefix, bool isPlain) {
        std::string events;
        for (int count = upTo(3); count >= 0; --count) {
            std::string actions;
            for (int left = upTo(2); left >= 0; --left) {
                actions += action(isPlain);
            }
            events += event(fmt::format("{}{}", prefix, count), actions);
        }
        ActionMap made = loaded(mapText(events));
        made.priority = upTo(2);
        made.consume = oneOf(std::array{Consume::None, Consume::None, Consume::Bound, Consume::All});
        for (Binding& binding : made.events.front().bindings) {
            binding.flags = 7;
        }
        return made;
    }

    std::vector<DeviceEvent> events() {
        std::vector<DeviceEvent> made(below(5));
        for (DeviceEvent& each : made) {
            const std::uint64_t kind = below(40);
            each.pad = 1 + upTo(1);
            each.control = Control::find(kind < 12 ? oneOf(kRandomAxes) : oneOf(kRandomButtons)).value();
            // Eighths add up exactly, so that the model and the mapper agree on what cancels.
            each.value = static_cast<float>(kind < 12 ? (upTo(16) - 8) / 8.0 : upTo(1));
            each.position.x = between(-9, 9);
            using Type = DeviceEvent::Type;
            each.type =
                kind < 36 ? Type::Change : std::array{Type::Blur, Type::Unplug, Type::Wheel, Type::Move}.at(kind - 36);
        }
        return made;
    }
};

/// Follows the messages, and fails the test at one that breaks a promise.
class PairingCheck {
public:
    void see(std::span<const InputMessage> messages) {
        for (const InputMessage& message : messages) {
            if (const auto* action = std::get_if<ActionMessage>(&message)) {
                see(std::string(action->name), action->phase);
                const glm::dvec2 value(action->value);
                EXPECT_LE(value.x * value.x + value.y * value.y, 1.0);
                EXPECT_EQ(action->value == Vec2(0), action->phase == ActionPhase::Deactivate);
            } else if (const auto* down = std::get_if<KeyDown>(&message)) {
                see(fmt::format("{} {} {}", down->key.name(), down->place.value_or(down->key).name(), down->pad),
                    ActionPhase::Activate);
            } else if (const auto* up = std::get_if<KeyUp>(&message)) {
                see(fmt::format("{} {} {}", up->key.name(), up->place.value_or(up->key).name(), up->pad),
                    ActionPhase::Deactivate);
            }
        }
    }

    std::set<std::string> open;
    int activations = 0;

private:
    void see(const std::string& name, ActionPhase phase) {
        EXPECT_EQ(open.contains(name), phase != ActionPhase::Activate) << signOf(phase) << name;
        if (phase == ActionPhase::Activate) {
            open.insert(name);
            ++activations;
        } else if (phase == ActionPhase::Deactivate) {
            open.erase(name);
        }
    }
};

/// Does what a game may do between steps.
void meddle(Chance& chance, ActionMapper& mapper, std::map<std::uint64_t, std::string>& maps, int step) {
    const auto some = std::next(maps.begin(), maps.empty() ? 0 : chance.upTo(static_cast<int>(maps.size()) - 1));
    const int player = 1 + chance.upTo(1);
    const std::uint64_t choice = maps.empty() ? 0 : chance.below(40);
    if (choice < 2) {
        const std::string prefix = fmt::format("M{}_", step);
        maps[mapper.activate(chance.map(prefix, false), choice == 0 ? 0 : player)] = prefix;
    } else if (choice < 4) {
        mapper.deactivate(some->first);
        maps.erase(some);
    } else if (choice == 4) {
        mapper.replace(some->first, chance.map(some->second, false));
    } else if (choice == 5) {
        mapper.assign(player, chance.upTo(2));
    } else if (choice == 6) {
        mapper.leave(player);
    } else if (choice == 7) {
        mapper.startCapture();
    }
}

/// Gives some keys by their places, a second key for one of them, and now and then another layout.
void mixLayouts(Chance& chance, std::vector<DeviceEvent>& events) {
    for (DeviceEvent& each : events) {
        if (each.control.isKey() && chance.below(3) != 0) {
            each.control =
                chance.below(4) == 0 ? Control("PLACE_ISO") : KeyboardLayout::us().placeOf(each.control).value();
        }
    }
    if (chance.below(10) == 0) {
        const auto anyKey = [&chance] {
            return chance.oneOf(std::array{Control("KEY_W"), Control("KEY_A"), Control("KEY_LCONTROL")});
        };
        events.push_back({.type = DeviceEvent::Type::Layout,
                          .layout = {{Control("PLACE_ISO"), anyKey(), "?"}, {Control("PLACE_W"), anyKey(), "?"}}});
    }
}

TEST(RandomInput, PairingAndBoundsHoldWhateverDevicesAndTheGameDo) {
    int activations = 0;
    for (std::uint64_t seed = 0; seed < 150 && !HasFailure(); ++seed) {
        SCOPED_TRACE(seed);
        Chance chance(seed);
        ActionMapper mapper;
        mapper.allowJoining(2);
        PairingCheck check;
        std::map<std::uint64_t, std::string> maps;
        for (int step = 0; step < 300; ++step) {
            meddle(chance, mapper, maps, step);
            std::vector<DeviceEvent> events = chance.events();
            if (seed % 2 == 0) {
                mixLayouts(chance, events);
            }
            check.see(mapper.step(events));
            for (const auto& [id, prefix] : maps) {
                EXPECT_EQ(mapper.state(prefix + '0').pressed, check.open.contains(prefix + '0'));
            }
        }
        check.see(mapper.step(std::array{DeviceEvent{.type = DeviceEvent::Type::Blur}}));
        EXPECT_THAT(check.open, ::testing::IsEmpty());
        for (std::size_t index = 0; index < kControlNames.size(); ++index) {
            EXPECT_EQ(mapper.value(Control::at(index)), 0) << kControlNames[index];
        }
        activations += check.activations;
    }
    EXPECT_GT(activations, 10000);
}

/// The manual's rules with no index and no memory: an event's value from what is held now.
class PlainModel {
public:
    void apply(const DeviceEvent& each) {
        if (each.type == DeviceEvent::Type::Change) {
            held_[{each.control.isOnPad() ? each.pad : 0, each.control.index()}] = each.value;
        }
        std::erase_if(held_, [&each](const auto& entry) {
            return each.type == DeviceEvent::Type::Blur ||
                   (each.type == DeviceEvent::Type::Unplug && entry.first.first == each.pad);
        });
    }

    /// `above` holds the maps that lie over the event's own.
    Vec2 valueOf(const ActionEvent& each, std::span<const ActionMap> above) {
        Vec2 sum(0);
        float longest = 0;
        for (const Binding& binding : each.bindings) {
            Vec2 part(0);
            for (int device = 0; device <= 2; ++device) {
                const auto read = [&](std::size_t place) {
                    const Control control = binding.controls[place];
                    return listens(binding, device) && !isHidden(control, device, above)
                               ? held_[{device, control.index()}]
                               : 0;
                };
                if (binding.kind == Binding::Kind::Action) {
                    part.x = read(0) >= binding.minRange ? std::max(part.x, read(0)) : part.x;
                } else {
                    part += binding.kind == Binding::Kind::Stick ? Vec2(read(0), read(1))
                                                                 : Vec2(read(3) - read(2), read(0) - read(1));
                }
            }
            sum += limited(part, 1);
            longest = std::max(longest, glm::length(limited(part, 1)));
        }
        return each.returnsVector ? limited(sum, 1) : Vec2(longest, 0);
    }

private:
    static bool listens(const Binding& binding, int device) {
        return device == 0 || binding.pad == 0 || binding.pad == device;
    }

    static bool isHidden(Control control, int device, std::span<const ActionMap> above) {
        const auto binds = [&](const Binding& each) {
            return listens(each, device) && std::ranges::count(each.controls, control) > 0;
        };
        return std::ranges::any_of(above, [&](const ActionMap& map) {
            const auto hasIt = [&](const ActionEvent& each) { return std::ranges::any_of(each.bindings, binds); };
            return map.consume == Consume::All ||
                   (map.consume == Consume::Bound && std::ranges::any_of(map.events, hasIt));
        });
    }

    std::map<std::pair<int, std::size_t>, float> held_;
};

TEST(RandomInput, ValuesAreThoseOfAPlainModelThatLooksAtEveryBinding) {
    for (std::uint64_t seed = 0; seed < 60; ++seed) {
        Chance chance(seed);
        ActionMapper mapper;
        PlainModel model;
        std::vector<ActionMap> maps;
        for (int depth = 0; depth < 3; ++depth) {
            maps.push_back(chance.map(fmt::format("M{}_", depth), true));
            maps.back().priority = -depth;
            mapper.activate(maps.back());
        }
        for (int step = 0; step < 100; ++step) {
            const std::vector<DeviceEvent> events = chance.events();
            mapper.step(events);
            std::ranges::for_each(events, [&model](const DeviceEvent& each) { model.apply(each); });
            for (std::size_t depth = 0; depth < maps.size(); ++depth) {
                for (const ActionEvent& each : maps[depth].events) {
                    const Vec2 expected = model.valueOf(each, std::span(maps).first(depth));
                    ASSERT_LT(glm::length(mapper.state(each.name).value - expected), 1e-5)
                        << "seed " << seed << ", step " << step << ", " << each.name;
                }
            }
        }
    }
}

} // namespace
} // namespace weft::testing
