// How the host hashes and shows the state of a run.
#include "runtime.hpp"

#include <fmt/core.h>

namespace weft {
namespace {

/// Calls `visit(type, service)` for each running service, by name.
template <class Visit>
void forEachService(const detail::Runtime& runtime, const Visit& visit) {
    const Registry& registry = runtime.game.registry();
    for (const std::string& name : registry.names<ServiceType>()) {
        if (const Service* service = runtime.services.find(name)) {
            try {
                visit(*registry.find<ServiceType>(name), *service);
            } catch (...) {
                throw currentError(fmt::format("{}in the state of {}: ", atStep(runtime), name));
            }
        }
    }
}

/// 0 for a service with no state. Such services are left out of the hash, so that a window does not change it.
std::uint64_t hashOf(const Service& service) {
    StateHasher hasher;
    service.visitState(hasher);
    return hasher.digest();
}

void visitOwnState(const detail::Runtime& runtime, StateVisitor& state) {
    state.field("paused", runtime.isPaused);
    if (!runtime.bus.hasQueued() && runtime.bus.delayedCount() == 0) {
        return;
    }
    state.list("messages", [&] {
        runtime.bus.forEachWaiting([&](const AnyMessage& message, std::uint64_t steps) {
            state.object({}, [&] {
                state.field("type", message.name());
                state.field("channel", message.channel().id);
                state.field("step", runtime.step + steps);
                state.object("fields", [&] { message.describe(state); });
            });
        });
    });
}

} // namespace

std::vector<StatePart> Host::stateParts() const {
    StateHasher own;
    visitOwnState(*runtime_, own);
    std::vector<StatePart> parts{{context_->name(), own.digest()}};
    forEachService(*runtime_, [&parts](const ServiceType& type, const Service& service) {
        if (const std::uint64_t hash = hashOf(service); hash != 0) {
            parts.push_back({type.name, hash});
        }
    });
    return parts;
}

void Host::visitState(const std::string& part, StateVisitor& visitor) const {
    if (part == context_->name()) {
        visitOwnState(*runtime_, visitor);
    } else {
        context_->services({part}, "the program").front()->visitState(visitor);
    }
}

std::uint64_t Host::stateHash() const {
    StateHasher hasher;
    hasher.field("step", runtime_->step);
    for (const StatePart& part : stateParts()) {
        hasher.field(part.name, part.hash);
    }
    return hasher.digest();
}

std::string Host::stateJson() const {
    return toJson([this](StateVisitor& state) {
        state.field("step", runtime_->step);
        state.field("hash", fmt::format("{:016x}", stateHash()));
        visitOwnState(*runtime_, state);
        forEachService(*runtime_, [&state](const ServiceType& type, const Service& service) {
            if (type.hasTopLevelState) {
                service.visitState(state);
            }
        });
        state.object("services", [&] {
            forEachService(*runtime_, [&state](const ServiceType& type, const Service& service) {
                if (!type.hasTopLevelState && hashOf(service) != 0) {
                    state.object(type.name, [&] { service.visitState(state); });
                }
            });
        });
    });
}

} // namespace weft
