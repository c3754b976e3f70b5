#include "player_settings.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/host/game.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

constexpr const char* kLineUnused = "this line is not used";
constexpr const char* kFileUnused = "the player's settings are not used";

Diagnostic asWarning(const Diagnostic& fault, const std::string& outcome) {
    return {Severity::Warning, fault.where, fault.message, fault.hint.empty() ? outcome : fault.hint + "; " + outcome};
}

std::string emptySettingsFile() {
    return fmt::format("[Config]\nVersion = {}\n", Game::kConfigVersion);
}

/// Throws if a newer Weft wrote the file, since its lines may then mean something else.
std::vector<IniEntry> parsePlayerFile(const Source& source, Diagnostics& faults) {
    std::vector<IniEntry> entries = parseIni(source, faults);
    for (const IniEntry& entry : entries) {
        if (sameName(entry.section, "Config") && sameName(entry.key, "Version") &&
            parse<std::int64_t>(entry.value) > Game::kConfigVersion) {
            throw Error({source.file, entry.line},
                        fmt::format("these settings have version {}, and this Weft reads up to {}", entry.value,
                                    Game::kConfigVersion));
        }
    }
    return entries;
}

std::vector<Diagnostic> errorsIn(const Config& config) {
    Diagnostics found;
    config.validate(found);
    std::vector<Diagnostic> errors = found.all();
    std::erase_if(errors, [](const Diagnostic& each) { return each.severity != Severity::Error; });
    return errors;
}

} // namespace

void PlayerSettings::read() {
    const std::string name(Game::kConfigFile);
    file_ = store_.pathOf(name);
    entries_.clear();
    faults_.clear();
    try {
        Diagnostics faults;
        entries_ = parsePlayerFile({store_.read(name).value_or(""), file_}, faults);
        for (const Diagnostic& fault : faults.all()) {
            faults_.push_back(asWarning(fault, entries_.empty() ? kFileUnused : kLineUnused));
        }
    } catch (const Error& error) {
        faults_.push_back(asWarning(error.diagnostic(), kFileUnused));
    }
    apply();
}

void PlayerSettings::setLayer(std::vector<Diagnostic> faults) {
    config_.setPlayerFile(file_, used_, std::move(faults),
                          [this](const Diagnostic& fault) { diagnostics_.report(asWarning(fault, kLineUnused)); });
}

void PlayerSettings::apply() {
    // Leaving a line out can uncover an earlier one for the same key.
    static constexpr int kMaxRounds = 8;
    if (entries_.empty() && faults_.empty() && used_.empty()) {
        return;
    }
    used_.clear();
    damaged_.clear();
    setLayer({});
    const std::size_t baselineErrors = errorsIn(config_).size();
    used_ = entries_;
    std::vector<Diagnostic> warnings = faults_;
    for (int round = 1; !used_.empty(); ++round) {
        setLayer({});
        const std::size_t count = used_.size();
        const std::vector<Diagnostic> errors = errorsIn(config_);
        for (const Diagnostic& error : errors) {
            if (std::optional<IniEntry> entry = skipLine(error, warnings)) {
                damaged_.push_back(std::move(*entry));
            }
        }
        for (const Diagnostic& fault : forbiddenLines()) {
            skipLine(fault, warnings);
        }
        if (used_.size() == count && errors.size() <= baselineErrors) {
            break;
        }
        // Through a macro, a player's line can make one of the game's own invalid.
        if (used_.size() == count || round == kMaxRounds) {
            const std::string cause = errors.empty() ? "it has too many faults" : errors.back().message;
            warnings.push_back({Severity::Warning, {file_}, cause, kFileUnused});
            used_.clear();
        }
    }
    resolveLegacyPaths();
    setLayer(std::move(warnings));
}

bool PlayerSettings::isAtLineInUse(const Diagnostic& fault) const {
    return fault.where.file == file_ && std::ranges::binary_search(used_, fault.where.line, {}, &IniEntry::line);
}

std::optional<IniEntry> PlayerSettings::skipLine(const Diagnostic& fault, std::vector<Diagnostic>& warnings) {
    if (!isAtLineInUse(fault)) {
        return std::nullopt;
    }
    warnings.push_back(asWarning(fault, kLineUnused));
    const auto found = std::ranges::lower_bound(used_, fault.where.line, {}, &IniEntry::line);
    IniEntry entry = std::move(*found);
    used_.erase(found);
    return entry;
}

std::vector<Diagnostic> PlayerSettings::forbiddenLines() const {
    std::vector<Diagnostic> faults;
    for (const ConfigKey& key : config_.declarations()) {
        if (key.setBy != SetBy::Game) {
            continue;
        }
        try {
            for (const Setting& value : config_.effective(key.name)) {
                if (key.type != ValueType::Boolean || parse<bool>(value.text) != false) {
                    faults.push_back({Severity::Error, value.where,
                                      fmt::format("the player's settings cannot set {}", key.name),
                                      "only the game's own Config.ini and --set choose what code runs"});
                }
            }
        } catch (const Error& faultyMacro) {
            faults.push_back(faultyMacro.diagnostic());
        }
    }
    return faults;
}

/// A relative path starts at the store's folder, so one that was written under Weft 0.1 leads into the legacy folder.
void PlayerSettings::resolveLegacyPaths() {
    const std::string legacy = store_.legacyFolder();
    const auto exists = [](const std::string& path) { return isFolder(path) || isFile(path); };
    for (const ConfigKey& key : legacy.empty() ? std::vector<ConfigKey>() : config_.declarations()) {
        for (const Setting& value :
             key.setBy == SetBy::Player ? config_.listInEveryLayer(key.name) : std::vector<Setting>()) {
            const std::string path = value.path();
            const std::string earlier =
                locatePath(legacy + path.substr(std::min(value.folder.size(), path.size())), legacy);
            if (isAtLineInUse({.where = value.where}) && path.starts_with(value.folder + '/') && !exists(path) &&
                exists(earlier)) {
                std::ranges::find(used_, value.where.line, &IniEntry::line)->value = escapeMacros(earlier);
            }
        }
    }
}

bool PlayerSettings::reject(const Diagnostic& fault) {
    if (!skipLine(fault, faults_)) {
        return false;
    }
    std::erase_if(entries_, [&fault](const IniEntry& entry) { return entry.line == fault.where.line; });
    apply();
    return true;
}

Registration PlayerSettings::throwErrors() {
    throwsErrors_ = true;
    return Registration([this] { throwsErrors_ = false; });
}

void PlayerSettings::intercept(const Diagnostic& diagnostic) const {
    if (throwsErrors_ && diagnostic.severity == Severity::Error && isAtLineInUse(diagnostic)) {
        throw Error(diagnostic);
    }
}

std::optional<std::string> PlayerSettings::withoutDamagedLines(const std::string& bytes) const {
    Diagnostics faults;
    std::vector<IniEntry> entries;
    try {
        entries = parsePlayerFile({bytes, file_}, faults);
    } catch (const Error&) {
        return emptySettingsFile();
    }
    if (faults.errorCount() > 0 && (entries.empty() || faults.errorCount() >= Diagnostics::kMaxKept)) {
        return emptySettingsFile();
    }
    std::set<int> damagedLines;
    for (const Diagnostic& fault : faults.all()) {
        damagedLines.insert(fault.where.line);
    }
    // Lines are compared by content, not number, since another copy of the game may have changed the file.
    for (const IniEntry& entry : entries) {
        if (std::ranges::any_of(damaged_, [&entry](const IniEntry& each) {
                return std::tie(each.section, each.key, each.value) == std::tie(entry.section, entry.key, entry.value);
            })) {
            damagedLines.insert(entry.line);
        }
    }
    if (damagedLines.empty()) {
        return std::nullopt;
    }
    const std::string text = decodeText({bytes, file_}, faults).value_or("");
    std::string kept;
    std::string_view rest = text;
    for (int line = 1; !rest.empty(); ++line) {
        if (const std::string_view content = takeLine(rest); !damagedLines.contains(line)) {
            kept.append(content).append("\n");
        }
    }
    return kept;
}

void PlayerSettings::save(const IniEntry& entry) {
    const std::string name(Game::kConfigFile);
    try {
        const Registration lock = store_.lock();
        std::string text = store_.readToReplace(name, diagnostics_).value_or(emptySettingsFile());
        if (std::optional<std::string> repaired = withoutDamagedLines(text)) {
            store_.keepDamaged(name, diagnostics_);
            text = std::move(*repaired);
        }
        store_.write(name, withIniEntry({text, file_}, entry));
    } catch (const Error& error) {
        diagnostics_.warning(error.diagnostic().where, error.diagnostic().message,
                             "the new settings last only until the game ends");
    }
}

} // namespace weft::detail
