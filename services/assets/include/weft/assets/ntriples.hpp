// The reader of `.nt` files. It takes all of RDF 1.1 N-Triples, and also what Gamebryo's tools write: a byte-order
// mark, and quotes and backslashes that are not escaped.
#pragma once

#include <weft/text/encoding.hpp>

#include <string>
#include <vector>

namespace weft::detail {

/// One statement. An IRI is without its brackets, and a literal without its quotes, language and datatype.
struct Triple {
    std::string subject;
    std::string predicate;
    std::string object;
    /// The object with its escapes left as they were written.
    std::string writtenObject;
    int line = 0;
};

/// Every statement, in order. Reports each line that is none, and goes on.
[[nodiscard]] std::vector<Triple> parseNTriples(const Source& source, Diagnostics& diagnostics);

/// `text` as an N-Triples literal, with its quotes.
[[nodiscard]] std::string nTriplesLiteral(std::string_view text);

} // namespace weft::detail
