// The asset web finds files by what they are and what they are called, never by where they lie. It never guesses:
// where one asset is needed, none gives the nearest names and several gives the list. A web is what one scan found,
// and it writes nothing. Loading is AssetLibrary's job, and keeping the record of ids is IdRecorder's.
#pragma once

#include <weft/assets/asset_info.hpp>
#include <weft/assets/urn.hpp>
#include <weft/assets/web_settings.hpp>
#include <weft/core/checked_pointer.hpp>

#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace weft {

namespace detail {
struct WebState;
}

/// The index of a game's assets. Copies share it, and pointers into it last as long as one of them does.
class AssetWeb {
public:
    /// Scans the roots. Faults are reported, and the scan goes on.
    AssetWeb(WebSettings settings, Diagnostics& diagnostics);
    /// Scans the roots, with every other setting at its default.
    AssetWeb(const std::vector<AssetRoot>& roots, const std::string& gameFolder, Diagnostics& diagnostics);

    /// Every asset, ordered by name, then type, then variants, then path.
    [[nodiscard]] const std::vector<AssetInfo>& assets() const;
    /// Every match, in that order. Old names do not count.
    [[nodiscard]] std::vector<const AssetInfo*> resolve(const Urn& urn) const;
    /// The matches of a URN's text, among assets with one of `tags` if any are given. If there is none, an old name
    /// matches, with a warning. Reports a faulty URN or no match.
    [[nodiscard]] std::vector<const AssetInfo*> resolveSome(std::string_view urn, const Location& where,
                                                            Diagnostics& diagnostics,
                                                            const std::vector<std::string>& tags = {}) const;
    /// The best variant of the only asset that matches. Reports an error and gives null unless there is exactly one.
    [[nodiscard]] const AssetInfo* resolveOne(std::string_view urn, const Location& where, Diagnostics& diagnostics,
                                              const std::vector<std::string>& tags = {}) const;
    /// What `resolveOne` gives, without the work of its messages.
    [[nodiscard]] const AssetInfo* find(std::string_view urn, const std::vector<std::string>& tags = {}) const;
    /// The best variant of each asset that `resolveSome` gives.
    [[nodiscard]] std::vector<const AssetInfo*> resolveEach(std::string_view urn, const Location& where,
                                                            Diagnostics& diagnostics) const;
    /// If `urn` matches one asset, and only by an old name: the URN that should be written in its place.
    [[nodiscard]] std::optional<std::string> replacementFor(std::string_view urn,
                                                            const std::vector<std::string>& tags = {}) const;
    /// What has become of an asset of an earlier scan: by its path, else its id, else its name and type. May be null.
    [[nodiscard]] const AssetInfo* successorOf(const AssetInfo& earlier) const;

    /// Reports what is wrong with the web but stops no scan: names that differ only in case, listed files that are
    /// absent, duplicate ids, assets with no id yet, and what the record of ids leaves stale or ambiguous.
    void reportFaults(Diagnostics& diagnostics) const;

    /// The type and subtype that a file has, or would have if it were in a root.
    [[nodiscard]] std::vector<std::string> tagsFor(const std::string& file) const;
    /// The settings of the scan.
    [[nodiscard]] const WebSettings& settings() const;
    /// The internal state, for this module's own use.
    [[nodiscard]] const detail::WebState& state() const { return *state_; }

private:
    detail::CheckedShared<const detail::WebState, "AssetWeb"> state_;
};

} // namespace weft
