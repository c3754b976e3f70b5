#include <weft/standard/headless_game.hpp>
#include <weft/standard/standard.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace weft {
namespace {

Control controlNamed(std::string_view name) {
    if (const std::optional<Control> control = Control::find(name)) {
        return *control;
    }
    throw Error(fmt::format("there is no control {}", name), Control::suggestFor(name));
}

} // namespace

HeadlessGame::HeadlessGame(const GameOptions& options, const Entry& entry, const HostOptions& hostOptions)
    : game_(options), host_(game_, hostOptions) {
    addStandardPlugins(game_);
    if (entry) {
        game_.addPlugin("program", entry);
    }
    game_.loadPlugins();
    try {
        host_.start();
    } catch (const Error&) {
        // A test framework shows only the exception, so that has to hold the cause.
        game_.diagnostics().throwFirstError();
        throw;
    }
}

void HeadlessGame::press(std::string_view control, int pad) {
    service<Input>().push(DeviceEvent::down(controlNamed(control), pad));
}

void HeadlessGame::release(std::string_view control, int pad) {
    service<Input>().push(DeviceEvent::up(controlNamed(control), pad));
}

void HeadlessGame::play(std::string_view script) {
    Diagnostics faults;
    std::vector<TimedEvent> events = parseInputScript({script, "<script>"}, faults);
    faults.throwFirstError();
    const std::uint64_t now = host_.context().step();
    for (TimedEvent& event : events) {
        event.step += std::min(now, std::numeric_limits<std::uint64_t>::max() - event.step);
    }
    service<Input>().play(events);
}

Entity HeadlessGame::entity(std::string_view name) const {
    if (const Entity found = world().find(name)) {
        return found;
    }
    throw Error(fmt::format("no entity is named {}", name), world().suggestFor(name));
}

Value HeadlessGame::valueAs(ValueType type, std::string_view name, std::string_view property) const {
    const Value value = world().get(entity(name), property);
    if (std::optional<Value> converted = convertValue(value, type)) {
        return std::move(*converted);
    }
    throw Error(fmt::format("{}'s {} is a {}, which does not fit a {}", name, property, typeName(typeOf(value)),
                            typeName(type)));
}

} // namespace weft
