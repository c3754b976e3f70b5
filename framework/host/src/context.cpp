#include "player_settings.hpp"
#include "runtime.hpp"

#include <weft/core/names.hpp>
#include <weft/host/context.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

detail::Runtime& requireStarted(detail::Runtime& runtime, std::string_view wanted) {
    if (!runtime.workers) {
        throw Error(fmt::format("the host has no {} until it has started", wanted));
    }
    return runtime;
}

} // namespace

LoopControl& ToolAccess::loop() const {
    return runtime_.loop;
}

void ToolAccess::queueEdit(Edit edit) const {
    const std::scoped_lock lock(runtime_.editMutex);
    runtime_.edits.push_back(std::move(edit));
}

bool ToolAccess::isReplay() const {
    return runtime_.hooks.isReplay;
}

void ToolAccess::watchPlugins() {
    if (!runtime_.pluginWatcher) {
        runtime_.pluginWatcher.emplace(runtime_.game);
    }
}

Context::Context(detail::Runtime& runtime, std::string name) : ToolAccess(runtime), name_(std::move(name)) {}

Context::~Context() {
    runtime_.schedule.removeService(name_);
}

const std::string& Context::folder() const {
    return runtime_.game.folder();
}

Bus& Context::bus() const {
    return runtime_.bus;
}

Config& Context::config() const {
    return runtime_.game.config();
}

Diagnostics& Context::diagnostics() const {
    return runtime_.game.diagnostics();
}

const Registry& Context::registry() const {
    return runtime_.game.registry();
}

PlayerStore& Context::store() const {
    return runtime_.game.store();
}

Workers& Context::workers() const {
    return *requireStarted(runtime_, "worker threads").workers;
}

void Context::addSystem(System system) {
    runtime_.schedule.add(name_, std::move(system));
}

void Context::addSystem(Phase phase, std::function<void()> run) {
    addSystem({.phase = phase, .run = std::move(run)});
}

std::uint64_t Context::step() const {
    return runtime_.step;
}

float Context::stepSeconds() const {
    return static_cast<float>(1 / requireStarted(runtime_, "step rate").stepRate);
}

float Context::frameFraction() const {
    return runtime_.frameFraction;
}

bool Context::isHeadless() const {
    return runtime_.options.isHeadless;
}

Random Context::random(std::string_view owner) const {
    return {requireStarted(runtime_, "seed").seed, owner};
}

bool Context::isPaused() const {
    return runtime_.isPaused;
}

void Context::setPaused(bool paused) {
    runtime_.isPaused = paused;
}

void Context::quit(int status) {
    runtime_.exitStatus = runtime_.exitStatus.value_or(status);
}

void Context::saveSetting(const std::string& name, const std::string& value) const {
    const std::size_t dot = name.rfind('.');
    if (dot == std::string::npos || dot == 0) {
        throw Error(fmt::format("\"{}\" is not of the form Section.Key", name));
    }
    const IniEntry entry{name.substr(0, dot), name.substr(dot + 1), escapeMacros(value)};
    // A value that no INI file can hold is the caller's mistake, and throws. A fault in the player's file does not.
    static_cast<void>(withIniEntry({}, entry));
    for (const ConfigKey& key : config().declarations()) {
        const bool turnsOff = key.type == ValueType::Boolean && parse<bool>(value) == false;
        if (key.setBy == SetBy::Game && sameName(key.name, name) && !turnsOff) {
            throw Error(fmt::format("{} cannot be saved, since the player's settings cannot set it", key.name),
                        "put it in the game's Config.ini");
        }
    }
    if (config().isFixed(name)) {
        config().requireSuitable(name, value);
        diagnostics().note({},
                           fmt::format("{} is read only when the game starts, so it is saved for the next run", name));
    } else {
        config().set(name, value);
    }
    runtime_.game.playerSettings_->save(entry);
}

bool Context::isTracing() const {
    return static_cast<bool>(runtime_.options.trace);
}

void Context::writeTrace(std::string_view type, const ShowFields& show) const {
    runtime_.options.trace(toJson([&](StateVisitor& record) {
        record.field("step", step());
        record.field("type", type);
        show(record);
    }));
}

bool Context::isReloading() const {
    return runtime_.isReloading;
}

bool Context::isRunning(const std::string& service) const {
    return runtime_.services.find(service) != nullptr;
}

std::vector<Service*> Context::services(const std::vector<std::string>& names, std::string_view user) const {
    std::vector<Service*> found;
    for (const std::string& name : names) {
        found.push_back(runtime_.services.find(name));
        if (found.back() == nullptr) {
            throw Error(fmt::format("{} needs the service {}, which is not running", user, name));
        }
    }
    return found;
}

} // namespace weft
