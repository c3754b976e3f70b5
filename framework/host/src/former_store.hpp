#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace weft::detail {

/// The name of every file that a store in `folder` has, in no order.
[[nodiscard]] std::vector<std::string> listStore(const std::string& folder);

/// `NAME` in the user's data folder, where Weft 0.1 kept a game's store. It put no mark there, and the folder may be
/// another program's, so it is never changed, and no file is copied from it until the game asks for that very name.
///
/// Where the name is known to be another program's, as `fonts` is, the folder counts only if it holds a file in one of
/// Weft's own formats, and only such files are listed.
class FormerStore {
public:
    explicit FormerStore(std::string folder);

    [[nodiscard]] const std::string& folder() const { return folder_; }
    /// Whether it may hold files of the game.
    [[nodiscard]] bool exists() const { return exists_; }
    /// Whether it has a file of this name that may be the game's.
    [[nodiscard]] bool has(const std::string& name) const;
    /// The names to show in a listing of the store.
    [[nodiscard]] std::vector<std::string> list() const;

private:
    [[nodiscard]] bool isInWeftsFormat(const std::string& name) const;

    std::string folder_;
    bool isShared_ = false;
    bool exists_ = false;
};

} // namespace weft::detail
