// What plugins offer. A plugin's entry only adds descriptors, so a game can be inspected without being started. Each
// module defines its own kind of descriptor; the registry knows only that it has a table and a name.
#pragma once

#include <weft/host/service.hpp>

#include <concepts>
#include <functional>
#include <map>
#include <memory>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace weft {

class Context;

namespace detail {
class PluginSwap;
}

/// A struct with `static constexpr std::string_view kTable`, the name of its kind, and a `name` that is unique there.
template <class T>
concept Descriptor = requires(T descriptor) {
    { T::kTable } -> std::convertible_to<std::string_view>;
    { descriptor.name } -> std::convertible_to<std::string>;
};

/// How to make a Base that needs running services.
template <class Base, class First>
struct Factory {
    /// The names of the services that `create` takes, in its order.
    std::vector<std::string> needs;
    std::function<std::unique_ptr<Base>(First, std::span<Service* const>)> create;

    /// The factory that calls `T(first, Needs&...)`. Each of Needs has a `kName`.
    template <std::derived_from<Base> T, std::derived_from<Service>... Needs>
    static Factory of() {
        return {{std::string(Needs::kName)...}, [](First first, [[maybe_unused]] std::span<Service* const> services) {
                    return [&]<std::size_t... Index>(std::index_sequence<Index...>) -> std::unique_ptr<Base> {
                        return std::make_unique<T>(first, static_cast<Needs&>(*services[Index])...);
                    }(std::index_sequence_for<Needs...>());
                }};
    }
};

/// Describes a service.
struct ServiceType {
    static constexpr std::string_view kTable = "service";

    std::string name;
    Factory<Service, Context&> factory;
    /// Whether `--state` shows its fields at the top level, and not under its name in `services`.
    bool hasTopLevelState = false;
};

/// The descriptors of every loaded plugin.
class Registry {
public:
    /// Adds a descriptor. Throws, naming both plugins, if its table has that name already.
    template <Descriptor T>
    T& add(T descriptor) {
        auto kept = std::make_shared<T>(std::move(descriptor));
        insert(T::kTable, kept->name, kept);
        return *kept;
    }

    /// Adds a service that is made by `T(context, Needs&...)`. Others can need it if `name` is its `T::kName`.
    template <std::derived_from<Service> T, std::derived_from<Service>... Needs>
    ServiceType& addService(std::string_view name = T::kName) {
        return add(ServiceType{std::string(name), Factory<Service, Context&>::of<T, Needs...>()});
    }

    /// The descriptor with this name, or null. It lives until its plugin unloads.
    template <Descriptor T>
    [[nodiscard]] const T* find(const std::string& name) const {
        const Entry* entry = find(T::kTable, name);
        return entry != nullptr ? static_cast<const T*>(entry->descriptor.get()) : nullptr;
    }

    /// The names in a table, sorted.
    template <Descriptor T>
    [[nodiscard]] std::vector<std::string> names() const {
        return names(T::kTable);
    }

    /// The name of the plugin that added a descriptor; empty if there is none.
    template <Descriptor T>
    [[nodiscard]] std::string pluginOf(const std::string& name) const {
        const Entry* entry = find(T::kTable, name);
        return entry != nullptr ? entry->plugin : std::string();
    }

private:
    friend class Game;
    friend class detail::PluginSwap;

    struct Entry {
        std::string plugin;
        std::shared_ptr<void> descriptor;
    };

    void insert(std::string_view table, const std::string& name, std::shared_ptr<void> descriptor);
    void removePlugin(const std::string& plugin);
    [[nodiscard]] const Entry* find(std::string_view table, const std::string& name) const;
    [[nodiscard]] std::vector<std::string> names(std::string_view table) const;

    std::map<std::pair<std::string, std::string>, Entry> entries_;
    std::string addingPlugin_;
};

} // namespace weft
