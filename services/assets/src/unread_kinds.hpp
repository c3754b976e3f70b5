// The kinds of file that people may take for assets and that Weft does not read, each with the way out. Such a file is
// no fault until something refers to it.
#pragma once

#include <weft/core/diagnostics.hpp>

namespace weft::detail {

/// One kind. Its lists are words with spaces between them.
struct UnreadKind {
    std::string_view extensions;
    /// As in `a Photoshop document`.
    std::string_view name;
    std::string_view wayOut;
    /// The tags that it may have once it has been exported.
    std::string_view tags;
    /// Bytes that show the kind under another extension, and where they stand.
    std::string_view signature;
    std::size_t signatureAt = 0;

    /// The error for a file of this kind, which is called `subject` in it.
    [[nodiscard]] Diagnostic fault(Location where, std::string_view subject) const;
    /// Whether it may have a tag, in any letter case, once it has been exported.
    [[nodiscard]] bool mayBecome(std::string_view tag) const;
};

/// The kind that a file's extension shows; null if it is none of them.
[[nodiscard]] const UnreadKind* unreadKindOfPath(const std::string& path);

/// The kind that a file's content shows; null if it is none of them.
[[nodiscard]] const UnreadKind* unreadKindOfBytes(std::string_view bytes);

} // namespace weft::detail
