#include "running_services.hpp"

#include "runtime.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>

namespace weft::detail {

Service* RunningServices::find(const std::string& name) const {
    const auto found = std::ranges::find_if(running_, [&name](const Running& each) { return each.type->name == name; });
    return found != running_.end() ? found->service.get() : nullptr;
}

Dependencies RunningServices::dependencies() const {
    const Registry& registry = runtime_.game.registry();
    const std::vector<std::string> names = registry.names<ServiceType>();
    Dependencies all;
    for (const std::string& name : names) {
        const std::vector<std::string>& needs = registry.find<ServiceType>(name)->factory.needs;
        for (const std::string& need : needs) {
            if (registry.find<ServiceType>(need) == nullptr) {
                const std::string hint = didYouMean(nearestNames(need, names));
                throw Error(fmt::format("the service {} needs {}, which no plugin provides", name, need),
                            hint.empty() ? "add its plugin to [Game] Plugins" : hint);
            }
        }
        all[name] = {needs.begin(), needs.end()};
    }
    return all;
}

void RunningServices::checkDependencies() const {
    static_cast<void>(dependencyOrder(dependencies(), "services"));
}

void RunningServices::start(const std::string& name, std::string_view when) {
    try {
        const Bus::Turn turn(runtime_.bus, name);
        Running next{runtime_.game.registry().find<ServiceType>(name), std::make_unique<Context>(runtime_, name)};
        next.service = next.type->factory.create(*next.context, next.context->services(next.type->factory.needs, name));
        running_.push_back(std::move(next));
    } catch (...) {
        throw currentError(fmt::format("{}{} cannot start: ", when, name));
    }
}

void RunningServices::startMissing(std::string_view when, const std::function<void()>& finish) {
    Departure started;
    try {
        Dependencies waiting = dependencies();
        std::erase_if(waiting, [this](const auto& each) { return find(each.first) != nullptr; });
        for (const std::string& name : dependencyOrder(std::move(waiting), "services")) {
            start(name, when);
            started.services.insert(name);
        }
        finish();
    } catch (...) {
        stop(started);
        throw;
    }
}

void RunningServices::stopPlugins(const std::set<std::string>& plugins, bool isReload) {
    Departure leaving{.plugins = plugins, .isReload = isReload};
    const auto isLeaving = [&leaving](const std::string& name) { return leaving.services.contains(name); };
    // A service starts after all that it needs, so one pass finds every dependant.
    for (const Running& each : running_) {
        if (plugins.contains(runtime_.game.registry().pluginOf<ServiceType>(each.type->name)) ||
            std::ranges::any_of(each.type->factory.needs, isLeaving)) {
            leaving.services.insert(each.type->name);
        }
    }
    stop(leaving);
}

void RunningServices::prepare(Restart& restart) {
    for (const Running& each : running_) {
        try {
            const Bus::Turn turn(runtime_.bus, each.type->name);
            each.service->beforeRestart(restart);
        } catch (...) {
            throw currentError(fmt::format("in {}: ", each.type->name));
        }
    }
}

void RunningServices::notify(void (Service::*hook)(const Departure&), const Departure& leaving) {
    for (const Running& each : std::views::reverse(running_)) {
        try {
            (*each.service.*hook)(leaving);
        } catch (...) {
            runtime_.game.diagnostics().report(
                currentError(atStep(runtime_) + each.type->name + " failed while stopping: ").diagnostic());
        }
    }
}

void RunningServices::stop(const Departure& leaving) {
    notify(&Service::beforeDeparture, leaving);
    for (std::size_t index = running_.size(); index-- > 0;) {
        if (leaving.services.contains(running_[index].type->name)) {
            const Running stopping = std::move(running_[index]);
            running_.erase(running_.begin() + static_cast<std::ptrdiff_t>(index));
        }
    }
    notify(&Service::afterDeparture, leaving);
}

} // namespace weft::detail
