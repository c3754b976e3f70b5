// The file formats that people may take for assets and that Weft does not read, each with a hint. Such a file is
// no fault until something refers to it.
#pragma once

#include <weft/core/diagnostics.hpp>

namespace weft::detail {

/// One format. Its lists are words with spaces between them.
struct UnsupportedFormat {
    std::string_view extensions;
    /// As in `a Photoshop document`.
    std::string_view name;
    std::string_view hint;
    /// The tags that it may have once it has been exported.
    std::string_view tags;
    /// The magic bytes that identify the format under any extension, and their offset.
    std::string_view signature;
    std::size_t signatureAt = 0;

    /// The error for a file of this format, which the message calls `subject`.
    [[nodiscard]] Diagnostic fault(Location where, std::string_view subject) const;
    /// Whether it may have a tag, in any letter case, once it has been exported.
    [[nodiscard]] bool hasTagWhenExported(std::string_view tag) const;
};

/// The unsupported format that a file's extension shows; null if there is none.
[[nodiscard]] const UnsupportedFormat* unsupportedFormatOfPath(const std::string& path);

/// The unsupported format that a file's content shows; null if there is none.
[[nodiscard]] const UnsupportedFormat* unsupportedFormatOfBytes(std::string_view bytes);

} // namespace weft::detail
