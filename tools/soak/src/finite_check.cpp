#include "finite_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr std::uint64_t kStepsPerFullScan = 64;
/// How often all entities are searched for new properties, since a reload can give one to an old entity.
constexpr std::uint64_t kStepsPerColumnScan = 1024;

template <class T>
concept HasFloats = std::floating_point<T> || std::same_as<T, Vec2> || std::same_as<T, Vec3> ||
                    std::same_as<T, Color> || std::same_as<T, ColorA> || std::same_as<T, Assoc<Vec3>>;

template <HasFloats T>
bool isAllFinite(const T& value) {
    if constexpr (std::floating_point<T>) {
        return std::isfinite(value);
    } else if constexpr (kIsAssoc<T>) {
        return std::ranges::all_of(value, [](const auto& entry) { return isAllFinite(entry.second); });
    } else {
        const auto parts = std::bit_cast<std::array<float, sizeof(T) / sizeof(float)>>(value);
        return std::ranges::all_of(parts, [](float part) { return std::isfinite(part); });
    }
}

/// Keeps the first number that is not finite, with its path as a replay would write it.
class NonFiniteFinder final : public StateVisitor {
public:
    NonFiniteFinder(std::string_view service, bool skipsBlocks) : skipsBlocks_(skipsBlocks), open_{{.name = service}} {}

    [[nodiscard]] bool takesBlocks() const override { return skipsBlocks_; }
    [[nodiscard]] const std::optional<std::string>& found() const { return found_; }

private:
    struct Level {
        std::string_view name;
        bool isList = false;
        std::size_t count = 0;
        /// The object's first field, if that is called `name`. It stands for the index in a path.
        std::string label;
    };

    void onNull(std::string_view /*name*/) override { ++open_.back().count; }
    void onBoolean(std::string_view name, bool /*value*/) override { onNull(name); }
    void onSigned(std::string_view name, std::int64_t /*value*/) override { onNull(name); }
    void onUnsigned(std::string_view name, std::uint64_t /*value*/) override { onNull(name); }
    void onFloat(std::string_view name, float value) override { onDouble(name, value); }

    void onDouble(std::string_view name, double value) override {
        onEnter(name, false);
        if (!std::isfinite(value) && !found_) {
            found_ = fmt::format("{} is {}", path(), std::isnan(value) ? "nan" : fmt::to_string(value));
        }
        onLeave();
    }

    void onText(std::string_view name, std::string_view value) override {
        if (Level& level = open_.back(); level.count++ == 0 && name == "name") {
            level.label = value;
        }
    }

    void onEnter(std::string_view name, bool isList) override {
        ++open_.back().count;
        open_.push_back({name, isList});
    }
    void onLeave() override { open_.pop_back(); }

    [[nodiscard]] std::string path() const {
        std::string text(open_.front().name);
        for (std::size_t depth = 1; depth < open_.size(); ++depth) {
            const Level& parent = open_[depth - 1];
            const Level& level = open_[depth];
            text += parent.isList
                        ? fmt::format("[{}]", level.label.empty() ? fmt::to_string(parent.count - 1) : level.label)
                        : fmt::format(".{}", level.name);
        }
        return text;
    }

    bool skipsBlocks_;
    std::vector<Level> open_;
    std::optional<std::string> found_;
};

} // namespace

void FiniteCheck::addColumnsOf(Entity entity) {
    for (const std::string& name : world_.propertiesOf(entity)) {
        const auto addColumn = [&]<class T>(const T& /*value*/) {
            if constexpr (HasFloats<T>) {
                if (std::function<bool()>& check = columns_[{name, kTypeOf<T>}]; !check) {
                    const Property<T> property = world_.property<T>(name);
                    check = [property, holders = world_.query().where(property.holders())] {
                        bool isFinite = true;
                        holders.each([&](Entity each) { isFinite &= isAllFinite(property.get(each)); });
                        return isFinite;
                    };
                }
            }
        };
        std::visit(addColumn, world_.get(entity, name));
    }
}

bool FiniteCheck::areColumnsFinite() {
    const std::uint64_t known = world_.context().step() % kStepsPerColumnScan == 0 ? 0 : knownBirths_;
    world_.query().each([&](Entity entity) {
        if (const std::uint64_t birth = world_.birthOrder(entity); birth >= known) {
            addColumnsOf(entity);
            knownBirths_ = std::max(knownBirths_, birth + 1);
        }
    });
    return std::ranges::all_of(columns_, [](const auto& column) { return column.second(); });
}

std::optional<std::string> FiniteCheck::find(const Host& host) {
    const Context& context = host.context();
    const auto search = [&host](const std::string& part, bool skipsBlocks) {
        NonFiniteFinder finder(part, skipsBlocks);
        host.visitState(part, finder);
        return finder.found();
    };
    const bool skipsBlocks = context.step() % kStepsPerFullScan != 0;
    std::optional<std::string> found =
        areColumnsFinite() ? search(context.name(), skipsBlocks) : search(std::string(World::kName), false);
    for (const std::string& service : context.registry().names<ServiceType>()) {
        if (!found && service != World::kName && context.isRunning(service)) {
            found = search(service, skipsBlocks);
        }
    }
    return found;
}

} // namespace weft::detail
