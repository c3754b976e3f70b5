#pragma once

#include "subject.hpp"

#include <weft/world/checks.hpp>

namespace weft::inspector {

/// A library of the game's web that is not the game's own, so that what the inspector loads leaves no mark on the run.
/// Keep neither it nor its data beyond a frame, since a type's plugin may be reloaded.
[[nodiscard]] AssetLibrary openAside(const Subject& subject, Diagnostics& diagnostics);

/// Reads the assets as they are on disk now, a few in each frame, for their faults and for what refers to each.
class AssetSurvey {
public:
    explicit AssetSurvey(const Subject& subject) : subject_(subject), web_(subject.assets.web()) {}

    /// Call it in each frame that shows the results. It starts again after a change, or a time out of sight.
    void advance();
    /// Starts again at the next `advance`. The last results stay until the new ones are whole.
    void restart() { isDue_ = true; }
    /// Draws how far it has come, or a button that starts it again.
    void drawProgress();

    /// The web that it reads, which lasts until `revision` changes.
    [[nodiscard]] const AssetWeb& web() const { return web_; }
    /// A number that changes when it starts again.
    [[nodiscard]] std::uint64_t revision() const { return revision_; }
    [[nodiscard]] bool isDone() const { return next_ == web_.assets().size(); }
    [[nodiscard]] const std::vector<Diagnostic>& faults() const { return whole_.faults.all(); }
    /// The places in assets, settings and code that refer to a file.
    [[nodiscard]] std::span<const Location> usesOf(const std::string& file) const;

private:
    struct Findings {
        Diagnostics faults;
        std::map<std::string, std::vector<Location>> uses;
    };

    /// The lines and values of String properties, which only look like URNs.
    using PlainTexts = std::set<std::pair<int, std::string>>;

    void begin();
    void readSettingsAndCode(Checker& checker);
    void read(const AssetInfo& asset, Checker& checker);
    [[nodiscard]] PlainTexts readModels(const AssetInfo& asset, const AnyAsset& loaded, Checker& checker);
    void followReferences(const AnyAsset& loaded, const PlainTexts& plainTexts, Checker& checker);
    void follow(const AssetReference& reference, Checker& checker);
    void useModel(const Model* model, const Location& where);

    const Subject& subject_;
    AssetWeb web_;
    Findings whole_;
    Findings growing_;
    std::size_t next_ = 0;
    std::uint64_t revision_ = 0;
    bool isDue_ = true;
    int lastFrame_ = 0;
    std::size_t seenFaults_ = 0;
};

} // namespace weft::inspector
