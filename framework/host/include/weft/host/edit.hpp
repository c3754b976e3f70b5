// How a change from outside, such as a tool's, enters a run. An edit is plain data. `Context::queueEdit`
// takes it at any time, and the host applies it between steps, so a recording can keep it and a replay apply it again.
#pragma once

#include <weft/core/diagnostics.hpp>
#include <weft/core/value.hpp>
#include <weft/host/registry.hpp>

namespace weft {

/// One change to the simulation.
struct Edit {
    /// The name of the edit's EditType, such as `World.Set`.
    std::string name;
    std::vector<NamedValue> values;

    /// A named value. Throws if it is absent.
    [[nodiscard]] const Value& at(std::string_view key) const;
    /// A named value, converted as by `convertValue`. Throws if it is absent or of another kind.
    [[nodiscard]] Value at(std::string_view key, ValueType type) const;
    /// A named value, converted to a T. Throws as `at` does.
    template <class T>
    [[nodiscard]] T get(std::string_view key) const {
        return std::get<T>(at(key, kTypeOf<T>));
    }
};

/// Posted on channel 0, and delivered at once, when an edit is unknown or its handler throws.
struct EditRefused {
    static constexpr std::string_view kName = "weft.EditRefused";

    std::string name;
    std::string reason;
};

/// Describes a kind of edit. The plugin that owns the state registers it, since a replay loads no tool.
struct EditType {
    static constexpr std::string_view kTable = "edit";

    std::string name;
    /// The names of the services that `apply` takes, in its order.
    std::vector<std::string> needs;
    std::function<void(const Edit&, std::span<Service* const>)> apply;
};

/// Registers a kind of edit that is applied by `handler(edit, Needs&...)`. The handler throws to refuse one.
template <std::derived_from<Service>... Needs, class Handler>
void addEdit(Registry& registry, std::string name, Handler handler) {
    const auto apply = [handler = std::move(handler)](const Edit& edit,
                                                      [[maybe_unused]] std::span<Service* const> services) {
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            handler(edit, static_cast<Needs&>(*services[Index])...);
        }(std::index_sequence_for<Needs...>());
    };
    registry.add(EditType{std::move(name), {std::string(Needs::kName)...}, apply});
}

} // namespace weft
