#pragma once

#include <weft/assets/glob.hpp>
#include <weft/text/ini.hpp>

#include <string>
#include <vector>

namespace weft::detail {

/// A path with its variant tags taken out.
struct VariantSplit {
    /// The path that the plain file has, or would have.
    std::string plainPath;
    /// In lower case, sorted.
    std::vector<std::string> variants;

    /// The asset's name.
    [[nodiscard]] std::string name() const;
};

/// Whether a path is one of the web's own files or folders.
[[nodiscard]] bool isReservedEntry(std::string_view path);

/// What PathTagger.ini says.
class PathTagger {
public:
    /// Takes a line of the file. Throws if it is faulty.
    void add(const IniEntry& entry);

    /// Whether this file or folder is no asset, given that the folders above it are not ignored.
    [[nodiscard]] bool ignoresEntry(std::string_view path) const;
    /// Whether it, or a folder above it, is no asset.
    [[nodiscard]] bool ignores(std::string_view path) const;
    /// Whether a line `=!glob` matches this very file or folder.
    [[nodiscard]] bool isReincluded(std::string_view path) const;
    /// The tags of the globs that cover a path.
    [[nodiscard]] std::vector<std::string> globTags(std::string_view path) const;
    [[nodiscard]] VariantSplit splitVariants(std::string_view path) const;
    /// Whether a file may have other tags than its neighbours with the same extension, or a name that is not its stem.
    [[nodiscard]] bool needsOwnTraits(std::string_view path) const;

    [[nodiscard]] const std::vector<std::string>& variants() const { return variants_; }
    /// Takes a tag in lower case.
    [[nodiscard]] bool isVariant(std::string_view tag) const;
    [[nodiscard]] bool hasFolderTags() const { return hasFolderTags_; }

private:
    struct TagRule {
        Glob glob;
        std::vector<std::string> tags;
    };
    struct IgnoreRule {
        Glob glob;
        bool isException = false;
    };

    void addSetting(const IniEntry& entry);

    std::vector<TagRule> tagRules_;
    std::vector<IgnoreRule> ignoreRules_;
    std::vector<std::string> variants_;
    bool hasFolderTags_ = false;
};

/// The tags on a line such as `=a, b`, in lower case. Throws if the line has a key.
[[nodiscard]] std::vector<std::string> listedTags(const IniEntry& entry);

} // namespace weft::detail
