#include <weft/config/config.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/ini.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace weft {

std::string Setting::path() const {
    return locatePath(text, folder);
}

Config::Config(std::string folder) : folder_(std::move(folder)) {}

Config::Platform Config::platformOf(const std::string& section) {
    using enum Platform;
    using Suffix = std::pair<std::string_view, Platform>;
    using Suffixes = std::array<Suffix, 4>;
    static constexpr Suffixes kUsed =
        platform::kIsWindows ? Suffixes{{{"linux", Other}, {"windows", This}, {"win32", This}, {"win64", This}}}
                             : Suffixes{{{"linux", This}, {"windows", Windows}, {"win32", Win32}, {"win64", Win64}}};
    static constexpr std::array kOthers{"macos", "mac", "osx", "ios", "android", "xbox360", "ps3", "wii"};
    const std::string suffix = foldCase(trim(extensionOf(section)));
    if (const auto* found = std::ranges::find(kUsed, suffix, &Suffix::first); found != kUsed.end()) {
        return found->second;
    }
    return std::ranges::count(kOthers, suffix) > 0 ? Other : Any;
}

void Config::add(const std::string& section, const std::string& key, Setting raw, int rank) {
    const Platform platform = platformOf(section);
    std::string name(
        trim(std::string_view(section).substr(0, platform == Platform::Any ? section.size() : section.rfind('.'))));
    name += (name.empty() || key.empty() ? "" : ".") + key;
    std::vector<Line>& lines = lines_[foldCase(name)];
    lines.push_back({std::move(name), std::move(raw), rank, platform});
    ++revision_;
}

void Config::addFile(const Source& source, Diagnostics& diagnostics) {
    const int rank = ++files_;
    const std::string folder = folderOf(absolutePath(source.file, folder_));
    for (IniEntry& entry : parseIni(source, diagnostics)) {
        add(entry.section, entry.key, {std::move(entry.value), {source.file, entry.line}, folder}, rank);
    }
}

void Config::setPlayerFile(const std::string& file, const std::vector<IniEntry>& entries,
                           std::vector<Diagnostic> faults, Diagnostics::Sink onFault) {
    player_ = {file, player_.rank == kDefault ? ++files_ : player_.rank, std::move(faults), std::move(onFault)};
    for (auto& [name, lines] : lines_) {
        std::erase_if(lines, [this](const Line& line) { return line.rank == player_.rank; });
    }
    std::erase_if(lines_, [](const auto& each) { return each.second.empty(); });
    const std::string folder = folderOf(absolutePath(file, folder_));
    for (const IniEntry& entry : entries) {
        add(entry.section, entry.key, {entry.value, {file, entry.line}, folder}, player_.rank);
    }
    ++revision_;
}

std::optional<Config> Config::withoutFaultyPlayerLayer(const Diagnostic& fault) const {
    if (!player_.onFault || fault.where.file != player_.file) {
        return std::nullopt;
    }
    player_.onFault(fault);
    Config rest = *this;
    rest.setPlayerFile(player_.file, {}, {}, {});
    return rest;
}

void Config::pin(std::string_view name, std::vector<Setting> values) {
    pinned_[foldCase(name)] = std::move(values);
    ++revision_;
}

void Config::addOverride(std::string_view assignment) {
    const std::size_t equals = assignment.find('=');
    const std::string name(trim(assignment.substr(0, equals)));
    const std::size_t dot = name.rfind('.');
    if (equals == std::string_view::npos || dot == std::string::npos || dot == 0) {
        throw Error(fmt::format("\"{}\" is not of the form Section.Key=VALUE", assignment));
    }
    add(name.substr(0, dot), std::string(trim(std::string_view(name).substr(dot + 1))),
        {std::string(trim(assignment.substr(equals + 1))), {"--set"}, folder_}, kOverride);
}

bool Config::isFixed(std::string_view name) const {
    const std::string folded = foldCase(name);
    return hasStarted_ && std::ranges::any_of(keys_, [&](const auto& key) {
               std::set<std::string> used;
               if (key.second.isReadAtStart) {
                   used.insert(key.first);
                   static_cast<void>(expand(key.first, &used));
               }
               return used.contains(folded);
           });
}

void Config::set(std::string_view name, std::string_view text) {
    requireSuitable(name, text);
    if (isFixed(name)) {
        const ConfigKey* key = declaration(name);
        const ValueType type = key != nullptr ? key->type : ValueType::String;
        if (const std::vector<Setting> present = effective(name);
            present.size() == 1 && parseValue(type, present.front().text) == parseValue(type, text)) {
            return;
        }
        throw Error(fmt::format("{} is read only when the game starts, so it cannot change now", name),
                    "put it in Config.ini, give it with --set, or save it for the next run");
    }
    Setting value{std::string(text), {"(set by the game)"}, folder_};
    std::vector<Line>& lines = lines_[foldCase(name)];
    std::erase_if(lines, [](const Line& line) { return line.rank == kRunning; });
    lines.push_back({std::string(name), std::move(value), kRunning, Platform::Any});
    ++revision_;
}

void Config::declare(ConfigKey key) {
    ConfigKey& slot = keys_[foldCase(key.name)];
    slot = std::move(key);
    ++revision_;
}

void Config::undeclare(std::string_view name) {
    keys_.erase(foldCase(name));
    ++revision_;
}

std::vector<ConfigKey> Config::declarations() const {
    const auto all = std::views::values(keys_);
    return {all.begin(), all.end()};
}

const ConfigKey* Config::declaration(std::string_view name) const {
    const auto found = keys_.find(foldCase(name));
    return found != keys_.end() ? &found->second : nullptr;
}

std::vector<Config::Line> Config::effectiveLines(std::string_view name) const {
    const ConfigKey* key = declaration(name);
    const auto precedence = [](const Line& line) { return std::tuple(!line.isForWindows(), line.rank, line.platform); };
    std::vector<Line> best;
    if (const auto found = lines_.find(foldCase(name)); found != lines_.end()) {
        for (const Line& line : found->second) {
            const bool borrows = key != nullptr && key->borrowsFromWindows;
            if (line.platform == Platform::Other || (line.isForWindows() && !borrows)) {
                continue;
            }
            if (!best.empty() && precedence(line) > precedence(best.front())) {
                best.clear();
            }
            if (best.empty() || precedence(line) == precedence(best.front())) {
                best.push_back(line);
            }
        }
    }
    if (best.empty() && key != nullptr) {
        best.push_back({key->name, {key->fallback, {"(default)"}, folder_}});
    }
    return best;
}

bool Config::has(std::string_view name) const {
    return !effectiveLines(name).empty();
}

std::vector<std::string> Config::names() const {
    std::map<std::string, std::string> spellings;
    for (const auto& [folded, key] : keys_) {
        spellings.emplace(folded, key.name);
    }
    for (const auto& [folded, lines] : lines_) {
        if (has(folded)) {
            spellings.emplace(folded, lines.front().name);
        }
    }
    const auto sorted = std::views::values(spellings);
    return {sorted.begin(), sorted.end()};
}

Setting Config::setting(std::string_view name) const {
    std::vector<Setting> values = expand(name);
    if (values.empty()) {
        throw Error(fmt::format("there is no setting {}", name), didYouMean(nearestNames(name, names())));
    }
    return std::move(values.back());
}

std::vector<Setting> Config::list(std::string_view name) const {
    std::vector<Setting> values = expand(name);
    std::erase_if(values, [](const Setting& value) { return value.text.empty(); });
    return values;
}

std::vector<Setting> Config::effective(std::string_view name) const {
    const ConfigKey* key = declaration(name);
    std::vector<Setting> values = key == nullptr || key->isList ? list(name) : std::vector<Setting>();
    return values.empty() ? std::vector{setting(name)} : values;
}

} // namespace weft
