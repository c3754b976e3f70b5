#include "state_dump.hpp"

#include <weft/core/names.hpp>

#include <fmt/format.h>

#include <charconv>
#include <ranges>

namespace weft::detail {
namespace {

constexpr std::size_t kBriefItems = 16;
constexpr std::size_t kMaxBriefFields = 30'000;
constexpr std::size_t kShownPerService = 8;
/// A list of up to so many plain values is a vector or a colour, and makes one field.
constexpr std::size_t kMaxJoined = 4;
constexpr std::string_view kNameField = ".name";

/// Ends the walk over a large world early.
struct TooManyFields : std::exception {};

class Flattener final : public StateVisitor {
public:
    explicit Flattener(bool isBrief) : isBrief_(isBrief) {}

    StateDump flatten(const Host& host) {
        for (const StatePart& part : host.stateParts()) {
            open_ = {Level{.path = part.name}};
            host.visitState(part.name, *this);
        }
        return std::move(fields_);
    }

private:
    struct Level {
        std::string path;
        bool isList = false;
        /// Whether a brief dump leaves this object or list out.
        bool isLeftOut = false;
        std::size_t count = 0;
        /// A list's scalar items, each with its index.
        std::vector<std::pair<std::size_t, std::string>> items;
        /// How many of a list's items have had each name.
        Assoc<int> names;
    };

    void onNull(std::string_view name) override { add(name, "null"); }
    void onBoolean(std::string_view name, bool value) override { add(name, fmt::to_string(value)); }
    void onSigned(std::string_view name, std::int64_t value) override { add(name, fmt::to_string(value)); }
    void onUnsigned(std::string_view name, std::uint64_t value) override { add(name, fmt::to_string(value)); }
    void onFloat(std::string_view name, float value) override { add(name, fmt::to_string(value)); }
    void onDouble(std::string_view name, double value) override { add(name, fmt::to_string(value)); }

    /// An item of a list whose first field is its name gets that name in its path, in place of its index, so that one
    /// more entity does not shift all the others.
    void onText(std::string_view name, std::string_view value) override {
        Level& level = open_.back();
        if (Level* list = open_.size() > 1 ? &open_[open_.size() - 2] : nullptr;
            name == "name" && level.count == 0 && !level.isList && list != nullptr && list->isList) {
            const int count = ++list->names[std::string(value)];
            level.path = fmt::format("{}[{}{}]", list->path, value, count > 1 ? fmt::format(" ({})", count) : "");
            level.isLeftOut = list->isLeftOut;
        }
        add(name, fmt::format("{:?}", value));
    }

    void onEnter(std::string_view name, bool isList) override {
        Level& parent = open_.back();
        const std::size_t index = parent.count++;
        Level level{pathIn(parent, name, index), isList, isLeftOut(parent, index)};
        open_.push_back(std::move(level));
    }

    void onLeave() override {
        Level level = std::move(open_.back());
        open_.pop_back();
        if (level.count == 0 || level.count > kMaxJoined || level.items.size() < level.count) {
            for (auto& [index, text] : level.items) {
                keep(level, pathIn(level, {}, index), index, std::move(text));
            }
            return;
        }
        const auto texts = std::views::values(level.items);
        keep(level, level.path, 0, '[' + join({texts.begin(), texts.end()}) + ']');
    }

    static std::string pathIn(const Level& level, std::string_view name, std::size_t index) {
        return level.isList ? fmt::format("{}[{}]", level.path, index) : fmt::format("{}.{}", level.path, name);
    }
    [[nodiscard]] bool isLeftOut(const Level& level, std::size_t index) const {
        return level.isLeftOut || (isBrief_ && level.isList && index >= kBriefItems);
    }

    void add(std::string_view name, std::string text) {
        Level& level = open_.back();
        const std::size_t index = level.count++;
        if (level.isList) {
            level.items.emplace_back(index, std::move(text));
        } else {
            keep(level, pathIn(level, name, index), index, std::move(text));
        }
    }

    void keep(const Level& level, const std::string& path, std::size_t index, std::string text) {
        if (!isLeftOut(level, index)) {
            fields_[path] = std::move(text);
        }
        if (isBrief_ && fields_.size() > kMaxBriefFields) {
            throw TooManyFields();
        }
    }

    bool isBrief_;
    std::vector<Level> open_;
    StateDump fields_;
};

/// Whether a path leads through an item that a brief dump leaves out.
bool isPastBrief(std::string_view path) {
    for (std::size_t at = path.find('['); at != std::string_view::npos; at = path.find('[', at + 1)) {
        std::size_t index = 0;
        const auto [end, fault] = std::from_chars(path.data() + at + 1, path.data() + path.size(), index);
        if (index >= kBriefItems && end != path.data() + path.size() && *end == ']') {
            return true;
        }
    }
    return false;
}

/// The entity, or other named item, that a field belongs to, if `other` lacks the whole item; else the field.
std::string missingPart(const std::string& path, const StateDump& own, const StateDump& other) {
    for (std::size_t at = path.find("]."); at != std::string::npos; at = path.find("].", at + 1)) {
        const std::string name = path.substr(0, at + 1).append(kNameField);
        if (own.contains(name) && !other.contains(name)) {
            return path.substr(0, at + 1);
        }
    }
    return path;
}

} // namespace

StateDump dumpState(const Host& host) {
    return Flattener(false).flatten(host);
}

std::optional<StateDump> dumpBriefState(const Host& host) {
    try {
        return Flattener(true).flatten(host);
    } catch (const TooManyFields&) {
        return std::nullopt;
    }
}

StateDumpDelta deltaBetween(const StateDump& before, const StateDump& after) {
    StateDumpDelta change;
    auto old = before.begin();
    for (const auto& [path, text] : after) {
        for (; old != before.end() && old->first < path; ++old) {
            change.fields[old->first];
        }
        if (old == before.end() || old->first != path || (old++)->second != text) {
            change.fields[path] = text;
        }
    }
    for (; old != before.end(); ++old) {
        change.fields[old->first];
    }
    return change;
}

std::vector<std::string> describeDifferences(const StateDump& first, const StateDump& second, bool isBrief,
                                             const RunNames& names) {
    Assoc<std::vector<std::string>> byService;
    for (const auto& [path, text] : deltaBetween(first, second).fields) {
        std::string sentence;
        if (const auto old = first.find(path); text && old != first.end()) {
            sentence = fmt::format("{} is {} {}, and {} {}", path, old->second, names.first, *text, names.second);
        } else if (isBrief && isPastBrief(path)) {
            continue;
        } else if (text) {
            sentence = fmt::format("{} exists only {}", missingPart(path, second, first), names.second);
        } else {
            sentence = fmt::format("{} exists only {}", missingPart(path, first, second), names.first);
        }
        std::vector<std::string>& sentences = byService[path.substr(0, path.find('.'))];
        if (sentences.empty() || sentences.back() != sentence) {
            sentences.push_back(std::move(sentence));
        }
    }
    std::vector<std::string> all;
    for (auto& [service, sentences] : byService) {
        if (const std::size_t count = sentences.size(); count > kShownPerService) {
            sentences.resize(kShownPerService);
            sentences.back() = fmt::format("{} more values of {} differ", count - kShownPerService + 1, service);
        }
        all.insert(all.end(), sentences.begin(), sentences.end());
    }
    return all;
}

} // namespace weft::detail
