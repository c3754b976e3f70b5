#pragma once

#include <weft/core/checked_pointer.hpp>
#include <weft/core/guid.hpp>

#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace weft {

namespace detail {
struct AssetTraits;
}

/// One file in the web. A copy stays valid, and readable, after its web has gone.
struct AssetInfo {
    /// From the root, with forward slashes.
    std::string path;
    /// The file's stem, less any variant tags.
    std::string name;
    /// In lower case: type and subtype, then those of globs and metadata, then those of variants and folders.
    std::span<const std::string> tags;
    /// The logical id, which variants share; null if there is none.
    Guid id;
    /// The file's length when it was scanned.
    std::uint64_t size = 0;
    /// The data that it shares with assets of the same root, type and tags. It owns `tags`.
    detail::CheckedShared<const detail::AssetTraits, "AssetInfo"> traits;

    /// The folder or the pack that it lies in.
    [[nodiscard]] const std::string& root() const;
    /// Where the file is. In a pack that is `game.zip/path`, which `readAssetFile` reads and `readFile` does not.
    [[nodiscard]] std::string file() const { return root() + '/' + path; }
    /// A URN with its subtype, name and variants.
    [[nodiscard]] std::string urn() const;
    /// The tags that make it a variant, sorted; none for a plain file.
    [[nodiscard]] std::span<const std::string> variants() const;
    /// Whether metadata lists it and there is no such file.
    [[nodiscard]] bool isAbsent() const;
    /// The file's bytes, as they are now. Throws if they cannot be read. Any thread may call it.
    [[nodiscard]] std::string read() const;
};

/// Whether there is such a file, on disk or in a pack. Throws if the path leads through a file that is no zip.
[[nodiscard]] bool isAssetFile(const std::string& file);

/// The bytes of a file, which may lie in a pack: `game.zip/images/hero.png`. Throws if they cannot be read.
[[nodiscard]] std::string readAssetFile(const std::string& file);

} // namespace weft
