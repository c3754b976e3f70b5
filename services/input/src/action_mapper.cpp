#include "devices.hpp"

#include <fmt/core.h>

#include <cmath>

namespace weft {
namespace {

std::size_t checkedNumber(std::string_view what, int number, int lowest, int highest) {
    if (number < lowest || number > highest) {
        throw Error(fmt::format("{} must be from {} to {}, not {}", what, lowest, highest, number));
    }
    return static_cast<std::size_t>(number);
}

std::size_t checkedPlayer(int player, int lowest = 0) {
    return checkedNumber("a player's number", player, lowest, kMaxPlayers);
}

} // namespace

ActionMapper::ActionMapper(double stepsPerSecond) : devices_(std::make_unique<Devices>(stepsPerSecond)) {}

ActionMapper::~ActionMapper() = default;

std::uint64_t ActionMapper::activate(ActionMap map, int player) {
    checkedPlayer(player);
    const std::uint64_t id = devices_->stack.add(std::move(map), player);
    devices_->onMapsChanged();
    return id;
}

void ActionMapper::deactivate(std::uint64_t map) {
    devices_->stack.remove(map);
    devices_->onMapsChanged();
}

void ActionMapper::replace(std::uint64_t map, ActionMap content) {
    devices_->stack.replace(map, std::move(content));
    devices_->needsRebuild = true;
}

void ActionMapper::setCause(std::optional<DeviceControl> cause) {
    devices_->cause = cause;
}

void ActionMapper::assign(int player, int device) {
    checkedNumber("a device's number", device, kKeyboardAndMouse, kMaxPads);
    devices_->players[checkedPlayer(player, 1)] |= detail::bitOf(device);
    devices_->onMapsChanged();
}

void ActionMapper::leave(int player) {
    devices_->players[checkedPlayer(player, 1)] = 0;
    devices_->onMapsChanged();
}

std::vector<int> ActionMapper::devicesOf(int player) const {
    std::vector<int> devices;
    detail::forEachBit(devices_->players[checkedPlayer(player)], [&devices](int device) { devices.push_back(device); });
    return devices;
}

void ActionMapper::allowJoining(int players) {
    checkedNumber("the number of players", players, 0, kMaxPlayers);
    devices_->joinLimit = players;
}

void ActionMapper::startCapture(int player) {
    checkedPlayer(player);
    cancelCapture();
    devices_->capturing = player;
}

void ActionMapper::cancelCapture() {
    devices_->capturing.reset();
    devices_->capturedModifier.reset();
}

bool ActionMapper::isCapturing() const {
    return devices_->capturing.has_value();
}

std::span<const InputMessage> ActionMapper::step(std::span<const DeviceEvent> events) {
    devices_->step(events);
    return devices_->messages;
}

ActionState ActionMapper::state(std::string_view event, int player) const {
    checkedPlayer(player);
    return devices_->events.state(event, player);
}

float ActionMapper::value(Control control, int pad) const {
    checkedNumber("a pad's number", pad, 0, kMaxPads);
    const detail::BitSet wanted = pad != 0 && control.isOnPad() ? detail::bitOf(pad) : detail::kEveryDevice;
    float strongestValue = 0;
    detail::forEachBit(devices_->held.devicesHolding(control) & wanted, [&](int device) {
        const detail::Press& press = devices_->held.pressOf(control, device);
        strongestValue = press.isRaw && std::abs(press.value) > std::abs(strongestValue) ? press.value : strongestValue;
    });
    return strongestValue;
}

Vec2 ActionMapper::pointer() const {
    return devices_->pointer.value_or(Vec2(0));
}

std::string_view ActionMapper::typed() const {
    return devices_->typed;
}

const KeyboardLayout& ActionMapper::layout() const {
    return devices_->layout;
}

void ActionMapper::visitState(StateVisitor& visitor) const {
    devices_->visitState(visitor);
}

} // namespace weft
