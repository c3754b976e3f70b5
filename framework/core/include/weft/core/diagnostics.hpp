// How Weft reports faults. A fault in data is a Diagnostic, collected so that one pass reports them all. An Error is
// thrown only where the work cannot go on.
#pragma once

#include <concepts>
#include <cstddef>
#include <functional>
#include <map>
#include <set>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

namespace weft {

/// A place in a file. Line 0 is the file as a whole; an empty file name is no place.
struct Location {
    std::string file;
    int line = 0;

    /// `file:line`, or as much of it as is known. A file below the current folder is shown relative to it.
    [[nodiscard]] std::string text() const;
};

/// How much a diagnostic matters. Any error makes a command's exit status 1.
enum class Severity { Note, Warning, Error };

/// `note`, `warning` or `error`.
[[nodiscard]] std::string_view severityName(Severity severity);

/// One message for the user: what is at fault, why, and how to fix it.
struct Diagnostic {
    Severity severity = Severity::Error;
    Location where;
    std::string message;
    std::string hint;

    /// `file:line: error: message; hint`, with control characters written out. It is one line, unless the hint ends in
    /// a script's traceback.
    [[nodiscard]] std::string text() const;
};

/// Thrown for what cannot go on.
class Error : public std::runtime_error {
public:
    /// A fault with no place. It is a template so that the braces in `Error({path}, message)` always mean a Location.
    template <std::convertible_to<std::string> Text>
    explicit Error(const Text& message, const std::string& hint = {}) : Error(Location{}, message, hint) {}
    /// A fault in a file.
    Error(Location where, const std::string& message, const std::string& hint = {});
    /// A fault that was reported, and that now ends the work.
    explicit Error(const Diagnostic& fault) : Error(fault.where, fault.message, fault.hint) {}

    /// The error as a Diagnostic, ready to report.
    [[nodiscard]] const Diagnostic& diagnostic() const { return diagnostic_; }

private:
    Diagnostic diagnostic_;
};

/// The exception being handled, whatever its type, with `context` before its message. Call it in a catch block.
[[nodiscard]] Error currentError(const std::string& context);

/// Collects diagnostics. One that was already reported is counted again, but kept and shown only once.
class Diagnostics {
public:
    /// Receives each new diagnostic as it arrives.
    using Sink = std::function<void(const Diagnostic&)>;
    /// The most diagnostics that are kept. Later ones are only counted.
    static constexpr std::size_t kMaxKept = 1000;
    /// The most hints that `reportWithHint` searches for.
    static constexpr std::size_t kMaxSearches = 100;

    explicit Diagnostics(Sink sink = {});

    /// Adds a diagnostic of any severity.
    void report(Diagnostic diagnostic);
    /// Adds each diagnostic of a range, in order.
    template <class Range>
    void reportAll(const Range& range) {
        for (const Diagnostic& diagnostic : range) {
            report(diagnostic);
        }
    }
    /// Adds a diagnostic whose hint takes a search of many names. The search is made once for each file and message,
    /// and only for the first few, so that a flood of faults does not cost their number times that of the names.
    void reportWithHint(Diagnostic diagnostic, const std::function<std::string()>& findHint);
    /// Reports data that cannot be used.
    void error(Location where, std::string message, std::string hint = {});
    /// Reports data that is used, but is probably a mistake.
    void warning(Location where, std::string message, std::string hint = {});
    /// Reports a choice that Weft made for the user.
    void note(Location where, std::string message, std::string hint = {});

    /// Lets each diagnostic so far be shown once more, after the data has changed.
    void allowRepeats();

    /// How many errors there were. Compare it before and after a piece of work to learn whether that work failed.
    [[nodiscard]] std::size_t errorCount() const { return errorCount_; }
    /// The first error that was kept, or null.
    [[nodiscard]] const Diagnostic* firstError() const;
    /// Throws the first error that was kept, if there is one.
    void throwFirstError() const;
    /// The diagnostics that were kept, oldest first.
    [[nodiscard]] const std::vector<Diagnostic>& all() const { return kept_; }
    /// The diagnostics that were kept, as text with a line for each.
    [[nodiscard]] std::string text() const;

private:
    Sink sink_;
    std::vector<Diagnostic> kept_;
    std::set<std::string> seen_;
    std::map<std::string, std::string> hints_;
    std::size_t errorCount_ = 0;
    bool isFull_ = false;
};

/// The sink that writes to stderr.
void printDiagnostic(const Diagnostic& diagnostic);

} // namespace weft
