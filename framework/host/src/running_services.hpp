#pragma once

#include "dependency_order.hpp"

#include <weft/host/context.hpp>

#include <memory>
#include <string>
#include <vector>

namespace weft::detail {

/// The services that run, in the order of their start.
class RunningServices {
public:
    explicit RunningServices(Runtime& runtime) : runtime_(runtime) {}

    /// Starts the registered services that are not running, then calls `finish`. Stops them again if either throws.
    /// The message of a service that fails begins with `when`.
    void startMissing(std::string_view when, const std::function<void()>& finish);
    /// Stops the services of these plugins, and all that need them.
    void stopPlugins(const std::set<std::string>& plugins, bool isReload = false);
    /// Calls `beforeRestart` on each running service.
    void prepare(Restart& restart);
    /// Throws if the registered services could not all start: one that is needed is missing, or there is a cycle.
    void checkDependencies() const;
    [[nodiscard]] Service* find(const std::string& name) const;

private:
    struct Running {
        const ServiceType* type = nullptr;
        std::unique_ptr<Context> context;
        std::unique_ptr<Service> service;
    };

    [[nodiscard]] Dependencies dependencies() const;
    void start(const std::string& name, std::string_view when);
    void stop(const Departure& leaving);
    void notify(void (Service::*hook)(const Departure&), const Departure& leaving);

    Runtime& runtime_;
    std::vector<Running> running_;
};

} // namespace weft::detail
