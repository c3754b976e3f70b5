#include "reader.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>

#include <algorithm>
#include <array>

namespace weft::fuzz {
namespace {

/// The host and the asset library turn any exception into a diagnostic. These words betray one of the C++ library's.
bool isLibraryException(const Diagnostic& diagnostic, std::string_view input) {
    constexpr std::array kSigns{"std::",        "basic_string", "vector::",       "map::at", "array::at",
                                "bad optional", "bad_",         "json.exception", "boost::", "filesystem error"};
    // A message may quote the input, on one line and in lower case.
    const auto quoted = [input] { return foldCase(excerpt(input, input.size())); };
    return std::ranges::any_of(kSigns, [&](std::string_view sign) {
        return diagnostic.message.find(sign) != std::string::npos && quoted().find(sign) == std::string::npos;
    });
}

} // namespace

void require(bool isKept, const char* promise) {
    if (!isKept) {
        throw BrokenPromise{promise};
    }
}

Verdict feed(const Reader& reader, std::string_view bytes) {
    Verdict verdict;
    try {
        reader.read(bytes, verdict.diagnostics);
    } catch (const BrokenPromise& broken) {
        verdict.brokenPromise = broken.promise;
    } catch (const Error& error) {
        verdict.diagnostics.report(error.diagnostic());
    } catch (const std::exception& other) {
        verdict.brokenPromise = std::string("only an Error is thrown, but this is not one: ") + other.what();
    }
    for (const Diagnostic& diagnostic : verdict.diagnostics.all()) {
        if (isLibraryException(diagnostic, bytes)) {
            verdict.brokenPromise = "a message names its cause, but this does not: " + diagnostic.message;
        }
    }
    return verdict;
}

const std::vector<Reader>& readers() {
    static const std::vector<Reader> kReaders = [] {
        std::vector<Reader> all;
        for (const auto& group : {textReaders(), inputReaders(), webReaders(), gameReaders(), binaryReaders()}) {
            all.insert(all.end(), group.begin(), group.end());
        }
        return all;
    }();
    return kReaders;
}

const Reader& readerNamed(std::string_view name) {
    const auto found = std::ranges::find(readers(), name, &Reader::name);
    if (found == readers().end()) {
        std::vector<std::string> names;
        std::ranges::transform(readers(), std::back_inserter(names), &Reader::name);
        throw Error("there is no reader " + std::string(name), "choose from " + join(names));
    }
    return *found;
}

} // namespace weft::fuzz
