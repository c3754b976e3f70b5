// The one writer of `asset-ids.tsv`. It leaves a record alone if nothing has changed or if the record is damaged, and
// it keeps every line whose asset it cannot account for with certainty.
#pragma once

#include <weft/assets/web_settings.hpp>
#include <weft/core/guid.hpp>

#include <functional>
#include <memory>
#include <string>
#include <vector>

namespace weft {

/// The user's decision on an ambiguous id: which file has it now, or that its asset is gone.
struct IdDecision {
    Guid id;
    /// The file that has the id now, from its root or from the current folder; empty if the asset is gone.
    std::string file;

    /// Reads `ID=FILE`. Throws if it is not that.
    [[nodiscard]] static IdDecision assignment(std::string_view text);
    /// Reads `ID`. Throws if it is none.
    [[nodiscard]] static IdDecision removal(std::string_view text);
};

/// One difference between a record and the next.
struct IdChange {
    /// What happened to the file. Merged means that a duplicate line for its id was dropped.
    enum class Kind { Added, Edited, Moved, Merged, Removed };

    Kind kind = Kind::Added;
    Guid id;
    /// From the root.
    std::string path;
    /// Where a moved file was.
    std::string formerPath;

    /// Such as `moved a.png -> art/a.png`.
    [[nodiscard]] std::string text() const;
};

/// Keeps the records of a game's folder roots up to date.
class IdRecorder {
public:
    IdRecorder(WebSettings settings, Diagnostics& diagnostics);
    IdRecorder(const IdRecorder&) = delete;
    IdRecorder& operator=(const IdRecorder&) = delete;
    ~IdRecorder();

    /// Scans, and writes each record that differs. What stays ambiguous is an error. Throws, and writes nothing, if a
    /// decision names no recorded id or no asset.
    std::vector<IdChange> update(const std::vector<IdDecision>& decisions = {});
    /// Updates now and after each change, until `isOver`. `show` gets the result of the first update, which is made
    /// once the folders are watched, and of each later one that changed something.
    void watch(const std::function<void(const std::vector<IdChange>&)>& show, const std::function<bool()>& isOver);

private:
    /// Keeps the private headers of the scan out of this one.
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace weft
