#include "finite_check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace weft::detail {
namespace {

constexpr std::uint64_t kStepsBetweenWholeLooks = 64;
/// A reload can give an old entity a new property.
constexpr std::uint64_t kStepsBetweenSurveys = 1024;

template <class T>
concept HoldsReals = std::floating_point<T> || std::same_as<T, Vec2> || std::same_as<T, Vec3> ||
                     std::same_as<T, Color> || std::same_as<T, ColorA> || std::same_as<T, Assoc<Vec3>>;

template <HoldsReals T>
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
class Seeker final : public StateVisitor {
public:
    Seeker(std::string_view service, bool isQuick) : isQuick_(isQuick), open_{{.name = service}} {}

    [[nodiscard]] bool takesBlocks() const override { return isQuick_; }
    [[nodiscard]] const std::optional<std::string>& found() const { return found_; }

private:
    struct Level {
        std::string_view name;
        bool isList = false;
        std::size_t count = 0;
        /// Its own first field, if that is a name.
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

    bool isQuick_;
    std::vector<Level> open_;
    std::optional<std::string> found_;
};

} // namespace

void FiniteCheck::learnColumns(Entity entity) {
    for (const std::string& name : world_.propertiesOf(entity)) {
        const auto learn = [&]<class T>(const T& /*value*/) {
            if constexpr (HoldsReals<T>) {
                if (std::function<bool()>& check = columns_[{name, kTypeOf<T>}]; !check) {
                    const Property<T> property = world_.property<T>(name);
                    check = [property, holders = world_.query().where(property.holders())] {
                        bool isSound = true;
                        holders.each([&](Entity each) { isSound &= isAllFinite(property.get(each)); });
                        return isSound;
                    };
                }
            }
        };
        std::visit(learn, world_.get(entity, name));
    }
}

bool FiniteCheck::areColumnsFinite() {
    const std::uint64_t known = world_.context().step() % kStepsBetweenSurveys == 0 ? 0 : knownBirths_;
    world_.query().each([&](Entity entity) {
        if (const std::uint64_t birth = world_.birthOrder(entity); birth >= known) {
            learnColumns(entity);
            knownBirths_ = std::max(knownBirths_, birth + 1);
        }
    });
    return std::ranges::all_of(columns_, [](const auto& column) { return column.second(); });
}

std::optional<std::string> FiniteCheck::find(const Host& host) {
    const Context& context = host.context();
    const auto seek = [&host](const std::string& part, bool isQuick) {
        Seeker seeker(part, isQuick);
        host.visitState(part, seeker);
        return seeker.found();
    };
    const bool isQuick = context.step() % kStepsBetweenWholeLooks != 0;
    std::optional<std::string> found =
        areColumnsFinite() ? seek(context.name(), isQuick) : seek(std::string(World::kName), false);
    for (const std::string& service : context.registry().names<ServiceType>()) {
        if (!found && service != World::kName && context.isRunning(service)) {
            found = seek(service, isQuick);
        }
    }
    return found;
}

} // namespace weft::detail
