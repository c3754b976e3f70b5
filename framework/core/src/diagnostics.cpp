#include <weft/core/checked_pointer.hpp>
#include <weft/core/diagnostics.hpp>
#include <weft/core/utf8.hpp>
#include <weft/platform/paths.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstdio>

namespace weft {

std::string Location::text() const {
    const std::string prefix = platform::currentFolder() + '/';
    const std::string shown = file.substr(prefix.size() > 1 && file.starts_with(prefix) ? prefix.size() : 0);
    return line > 0 ? fmt::format("{}:{}", shown, line) : shown;
}

std::string_view severityName(Severity severity) {
    static constexpr std::array kSeverities{"note", "warning", "error"};
    return kSeverities.at(static_cast<std::size_t>(severity));
}

std::string Diagnostic::text() const {
    const bool hasTraceback = hint.find("Traceback (most recent call last):\n") != std::string::npos;
    const std::size_t traceback = hasTraceback ? hint.find('\n') : hint.size();
    return printable(fmt::format("{}: {}: {}{}{}", where.file.empty() ? "weft" : where.text(), severityName(severity),
                                 message, hint.empty() ? "" : "; ", hint.substr(0, traceback))) +
           printableLines(hint.substr(traceback));
}

Error::Error(Location where, const std::string& message, const std::string& hint)
    : std::runtime_error((where.file.empty() ? "" : where.text() + ": ") + message + (hint.empty() ? "" : "; " + hint)),
      diagnostic_{Severity::Error, std::move(where), message, hint} {}

Error currentError(const std::string& context) {
    try {
        throw;
    } catch (const Error& error) {
        const Diagnostic& cause = error.diagnostic();
        return {cause.where, context + cause.message, cause.hint};
    } catch (const std::bad_alloc&) {
        return Error(context + "there is not enough memory");
    } catch (const std::exception& error) {
        return Error(context + error.what());
    } catch (...) {
        return Error(context + "it threw something that is no std::exception");
    }
}

void detail::failEmptyHandle(const char* type) {
    throw Error(fmt::format("this {} is empty: it was never given a value, or has been moved from", type),
                "assign it one before you use it");
}

Diagnostics::Diagnostics(Sink sink) : sink_(std::move(sink)) {}

void Diagnostics::report(Diagnostic diagnostic) {
    const bool isError = diagnostic.severity == Severity::Error;
    errorCount_ += isError ? 1 : 0;
    // A flood of warnings must not hide the error that fails the command.
    const bool isFirstError = isError && errorCount_ == 1;
    if ((isFull_ && !isFirstError) || !seen_.insert(diagnostic.text()).second) {
        return;
    }
    if (kept_.size() >= kMaxKept && !isFirstError) {
        isFull_ = true;
        diagnostic = {Severity::Note, {}, fmt::format("there are over {} messages", kMaxKept), "the rest are left out"};
    }
    kept_.push_back(diagnostic);
    if (sink_) {
        sink_(diagnostic);
    }
}

void Diagnostics::reportWithHint(Diagnostic diagnostic, const std::function<std::string()>& findHint) {
    std::string key = diagnostic.where.file + '\n' + diagnostic.message;
    if (const auto known = hints_.find(key); known != hints_.end()) {
        diagnostic.hint = known->second;
    } else if (hints_.size() < kMaxSearches) {
        diagnostic.hint = findHint();
        hints_.emplace(std::move(key), diagnostic.hint);
    }
    report(std::move(diagnostic));
}

void Diagnostics::allowRepeats() {
    seen_.clear();
    hints_.clear();
}

void Diagnostics::error(Location where, std::string message, std::string hint) {
    report({Severity::Error, std::move(where), std::move(message), std::move(hint)});
}

void Diagnostics::warning(Location where, std::string message, std::string hint) {
    report({Severity::Warning, std::move(where), std::move(message), std::move(hint)});
}

void Diagnostics::note(Location where, std::string message, std::string hint) {
    report({Severity::Note, std::move(where), std::move(message), std::move(hint)});
}

const Diagnostic* Diagnostics::firstError() const {
    const auto found = std::ranges::find(kept_, Severity::Error, &Diagnostic::severity);
    return found != kept_.end() ? &*found : nullptr;
}

void Diagnostics::throwFirstError() const {
    if (const Diagnostic* first = firstError()) {
        throw Error(*first);
    }
}

std::string Diagnostics::text() const {
    std::string lines;
    for (const Diagnostic& diagnostic : kept_) {
        lines += diagnostic.text() + '\n';
    }
    return lines;
}

void printDiagnostic(const Diagnostic& diagnostic) {
    const std::string line = diagnostic.text() + '\n';
    static_cast<void>(std::fwrite(line.data(), 1, line.size(), stderr));
}

} // namespace weft
