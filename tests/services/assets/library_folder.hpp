#pragma once

#include "game_folder.hpp"
#include "note.hpp"

#include <weft/assets/asset_library.hpp>

namespace weft::testing {

/// A game whose `.txt` files load as notes.
class LibraryFolder : public GameFolder {
protected:
    [[nodiscard]] AssetLibrary open() {
        return {scan(), [this] { return std::vector<const AssetType*>{&noteType}; }, diagnostics};
    }

    AssetType noteType = AssetType::of("plain", Note::load);
};

} // namespace weft::testing
