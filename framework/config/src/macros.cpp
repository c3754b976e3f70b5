#include <weft/config/config.hpp>
#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {

/// Expands the `$(...)` macros of one read. Each key is expanded once, so that nested repeats cost no more than their
/// result.
class Config::Expander {
public:
    Expander(const Config& config, std::set<std::string>* used) : config_(config), used_(used) {}

    std::string expand(const Line& line) {
        if (line.rank == kRunning) {
            return line.raw.text;
        }
        enter(line);
        std::string result;
        std::string_view rest = line.raw.text;
        for (std::size_t start = rest.find("$("); start != std::string_view::npos; start = rest.find("$(")) {
            result += rest.substr(0, start);
            if (start > 0 && rest[start - 1] == '$') {
                result += '(';
                rest.remove_prefix(start + 2);
                continue;
            }
            const std::size_t end = rest.find(')', start);
            if (end == std::string_view::npos) {
                throw Error(line.raw.where, fmt::format("a macro in {} has no closing bracket", line.name),
                            "write $$( for the text $(");
            }
            const std::string value = valueOf(std::string(trim(rest.substr(start + 2, end - start - 2))), line);
            result += value;
            rest.remove_prefix(end + 1);
            insertedBytes_ += expanding_.size() == 1 ? value.size() : 0;
            if (std::max(result.size(), insertedBytes_) > kMaxBytes) {
                throw Error(line.raw.where, fmt::format("{} expands past the limit of 1 MB", line.name));
            }
        }
        expanding_.pop_back();
        return result.append(rest);
    }

private:
    static constexpr std::size_t kMaxBytes = std::size_t{1} << 20U;
    static constexpr std::size_t kMaxDepth = 64;
    static constexpr std::size_t kMaxSearchedNames = 300;

    void enter(const Line& line) {
        const auto again =
            std::ranges::find_if(expanding_, [&](const auto& name) { return sameName(name, line.name); });
        if (again != expanding_.end()) {
            throw Error(line.raw.where, fmt::format("macros form a cycle: {} -> {}",
                                                    join({again, expanding_.end()}, " -> "), line.name));
        }
        if (expanding_.size() == kMaxDepth) {
            throw Error(line.raw.where, fmt::format("macros nest deeper than the limit of {}", kMaxDepth));
        }
        expanding_.push_back(line.name);
    }

    std::string valueOf(const std::string& macro, const Line& line) {
        if (sameName(macro, "SourceBaseDir")) {
            return line.raw.folder;
        }
        const std::string section = line.name.substr(0, line.name.rfind('.') + 1);
        const auto variable = findEnvironmentVariable(macro);
        // In `Home = $(HOME)` the macro is the variable, though it also spells the key itself.
        if (variable && sameName(section + macro, line.name)) {
            return *variable;
        }
        for (const std::string& name : {section + macro, macro}) {
            if (const std::vector<Line> lines = config_.effectiveLines(name); !lines.empty()) {
                return valueOfKey(lines, line);
            }
        }
        if (variable) {
            return *variable;
        }
        throw Error(line.raw.where, fmt::format("$({}) is neither a key nor an environment variable", macro),
                    hintFor(macro, section));
    }

    [[nodiscard]] std::string hintFor(const std::string& macro, const std::string& section) const {
        // Each line may be at fault, and each search reads them all.
        if (config_.lines_.size() > kMaxSearchedNames) {
            return "";
        }
        std::vector<std::string> known{"SourceBaseDir"};
        for (const std::string& name : config_.names()) {
            known.push_back(name);
            known.push_back(name.starts_with(section) ? name.substr(section.size()) : name);
        }
        return didYouMean(nearestNames(macro, known));
    }

    std::string valueOfKey(const std::vector<Line>& lines, const Line& user) {
        const std::string folded = foldCase(lines.back().name);
        const ConfigKey* key = config_.declaration(folded);
        if (lines.size() > 1 && (key == nullptr || key->isList) && !sameName(folded, user.name)) {
            throw Error(user.raw.where, fmt::format("{} has {} values, so a macro cannot stand for it",
                                                    lines.back().name, lines.size()));
        }
        if (used_ != nullptr) {
            used_->insert(folded);
        }
        if (!expanded_.contains(folded)) {
            std::string text = expand(lines.back());
            expanded_.emplace(folded, std::move(text));
        }
        return expanded_.at(folded);
    }

    const Config& config_;
    std::set<std::string>* used_;
    std::vector<std::string> expanding_;
    std::map<std::string, std::string> expanded_;
    /// The bytes that macros have inserted so far, over all the lines of a list.
    std::size_t insertedBytes_ = 0;
};

std::string escapeMacros(std::string text) {
    for (std::size_t at = text.find("$("); at != std::string::npos; at = text.find("$(", at + 3)) {
        text.insert(at, 1, '$');
    }
    return text;
}

std::vector<Setting> Config::expand(std::string_view name, std::set<std::string>* used) const {
    if (const auto pinned = pinned_.find(foldCase(name)); pinned != pinned_.end() && used == nullptr) {
        return pinned->second;
    }
    Expander expander(*this, used);
    std::vector<Setting> values;
    for (const Line& line : effectiveLines(name)) {
        values.push_back({expander.expand(line), line.raw.where, line.raw.folder});
    }
    return values;
}

std::vector<Setting> Config::listInEveryLayer(std::string_view name) const {
    const auto found = lines_.find(foldCase(name));
    if (found == lines_.end()) {
        return list(name);
    }
    std::vector<Setting> values;
    for (const Line& line : found->second) {
        try {
            if (std::string text = Expander(*this, nullptr).expand(line); !text.empty()) {
                values.push_back({std::move(text), line.raw.where, line.raw.folder});
            }
        } catch (const Error&) {
            continue;
        }
    }
    return values;
}

} // namespace weft
