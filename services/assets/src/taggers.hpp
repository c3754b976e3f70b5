// The three files of `asset-web-config`, from the built-in defaults, the game's folder and each root, in that order.
#pragma once

#include "asset_traits.hpp"
#include "path_tagger.hpp"
#include "root_files.hpp"

#include <map>

namespace weft::detail {

/// What `contentTagsOf` gives for an asset that may have such tags; none for any other, or if it cannot be read.
[[nodiscard]] std::vector<std::string> readContentTags(const AssetInfo& asset);

class Taggers {
public:
    /// Starts from the built-in files. `typeTags` get ids by default.
    explicit Taggers(const std::vector<std::string>& typeTags);

    /// Adds the files that a folder or a pack has. Faulty lines are reported. The list of the tags that get an id is
    /// for that root alone, so it is returned; that of the game's folder becomes the default.
    std::vector<std::string> add(const RootFiles& place, bool isGameFolder, Diagnostics& diagnostics);

    [[nodiscard]] const PathTagger& path() const { return path_; }
    /// The type and subtype for a file name; none for an unknown extension.
    [[nodiscard]] std::vector<std::string> mimeTags(const std::string& path) const;
    /// All that a file's path says of it. Tags from its content come before those of its extension.
    [[nodiscard]] AssetTraits traitsOf(const std::string& path, const VariantSplit& parts,
                                       const std::vector<std::string>& contentTags = {}) const;
    /// By path, the tagger files for a pack of these assets. They have no comments, and no glob for only other files.
    [[nodiscard]] std::map<std::string, std::string> packedFiles(const std::vector<AssetInfo>& assets) const;

private:
    /// Says whether the file has a list of the tags that get an id.
    bool addFile(std::string_view name, const Source& source, std::vector<std::string>& idTags,
                 Diagnostics& diagnostics);
    void addMimeLine(const IniEntry& entry);

    std::map<std::string, std::vector<std::string>> mime_;
    PathTagger path_;
    std::vector<std::string> idTags_;
    std::map<std::string, std::string> packedFiles_;
};

} // namespace weft::detail
