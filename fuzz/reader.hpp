// A reader under test: a function from any bytes to diagnostics. It may refuse them, with a diagnostic or an Error.
// Whatever else goes wrong is a finding: a crash, a sanitizer's report, a hang, or a broken promise.
#pragma once

#include <weft/text/encoding.hpp>

#include <functional>
#include <vector>

namespace weft::fuzz {

/// What the mutator may assume of an input.
enum class Shape { Binary, Text, Xml };

/// One fuzz target.
struct Reader {
    std::string name;
    Shape shape = Shape::Binary;
    /// The folders of the code that reads it, whose short texts make the dictionary.
    std::vector<std::string> code;
    /// Inputs to start from, out of the project's own files.
    std::function<std::vector<std::string>()> seeds;
    /// Reads the bytes, and uses the result as a game would.
    std::function<void(std::string_view, Diagnostics&)> read;
};

/// Thrown when a result is not what a header or the manual promises.
struct BrokenPromise {
    std::string promise;
};

/// Throws a BrokenPromise unless it is kept.
void require(bool isKept, const char* promise);

/// What a reader made of an input.
struct Verdict {
    Diagnostics diagnostics;
    /// Empty if there is none.
    std::string brokenPromise;
};

/// Gives a reader an input.
[[nodiscard]] Verdict feed(const Reader& reader, std::string_view bytes);

/// Every reader.
[[nodiscard]] const std::vector<Reader>& readers();
/// The reader with this name. Throws, with a suggestion, if there is none.
[[nodiscard]] const Reader& readerNamed(std::string_view name);

[[nodiscard]] std::vector<Reader> textReaders();
[[nodiscard]] std::vector<Reader> inputReaders();
[[nodiscard]] std::vector<Reader> webReaders();
[[nodiscard]] std::vector<Reader> gameReaders();
[[nodiscard]] std::vector<Reader> binaryReaders();

/// Calls a loader as the asset library does, and gives nothing after any error.
template <class T>
[[nodiscard]] std::optional<T> loadWith(std::optional<T> (*load)(const Source&, Diagnostics&), std::string_view bytes,
                                        Diagnostics& diagnostics) {
    const std::size_t errors = diagnostics.errorCount();
    std::optional<T> result = load({bytes, "input"}, diagnostics);
    require(result || diagnostics.errorCount() > errors, "a refusal has a message");
    return diagnostics.errorCount() == errors ? std::move(result) : std::nullopt;
}

} // namespace weft::fuzz
