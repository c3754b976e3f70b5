#include "variant_groups.hpp"
#include "web_faults.hpp"

#include <weft/assets/id_recorder.hpp>
#include <weft/core/files.hpp>
#include <weft/core/folder_lock.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <thread>
#include <utility>

namespace weft {
namespace detail {
namespace {

/// The next version of one root's record.
class RecordUpdate {
public:
    RecordUpdate(ScannedRoot& root, const IdMatch& match, const PathTagger& tagger)
        : root_(root), match_(match), tagger_(tagger), hashes_(root.assets.size()), skipped_(match.ambiguousAssets) {}

    /// Reads the assets that have or want a line, except the ambiguous ones and those that are still being written.
    void hash(ContentHashes& hashes, const std::set<std::string>& unfinished) {
        std::vector<Position> wanted;
        for (Position at = 0; at < root_.assets.size(); ++at) {
            const AssetInfo& asset = root_.assets[at];
            if (!unfinished.empty() && unfinished.contains(asset.file())) {
                skipped_.insert(at);
            } else if ((asset.traits->wantsId || match_.lineOf[at] != kNoPosition) && !skipped_.contains(at)) {
                wanted.push_back(at);
            }
        }
        for (const auto& [at, contentHash] : hashes.of(root_.assets, wanted)) {
            hashes_[at] = contentHash;
        }
    }

    /// An id comes from the path and the content, so every clone derives the same one and other files get another.
    void assignIds(std::set<Guid>& taken) {
        std::vector<bool> inheritsId(root_.assets.size());
        for (const std::vector<Position>& group : variantGroupsIn(root_.assets, tagger_)) {
            bool hasIdSource = std::ranges::any_of(group, [this](Position at) { return skipped_.contains(at); });
            for (const Position at : group) {
                inheritsId[at] = hasIdSource;
                hasIdSource = hasIdSource || lacksId(at);
            }
        }
        for (Position at = 0; at < root_.assets.size(); ++at) {
            AssetInfo& asset = root_.assets[at];
            for (int attempt = 0; !inheritsId[at] && lacksId(at); ++attempt) {
                const Guid id = Guid::derive(fmt::format("{}\n{:016x}\n{}", asset.path, *hashes_[at], attempt));
                asset.id = taken.insert(id).second ? id : Guid();
            }
        }
        shareIds(root_.assets, tagger_);
    }

    /// Adds what differs to `changes`, and the lines that it drops to `dropped`.
    std::vector<RecordLine> lines(std::vector<IdChange>& changes, std::vector<std::string>& dropped) const {
        std::vector<RecordLine> next;
        for (Position at = 0; at < root_.assets.size(); ++at) {
            addLineOf(at, next, changes);
        }
        for (Position at = 0; at < match_.statuses.size(); ++at) {
            const RecordLine& line = root_.record.lines[at];
            if (match_.statuses[at] == LineStatus::Unresolved) {
                next.push_back(line);
            } else if (match_.statuses[at] != LineStatus::Matched && line.number > 0) {
                const bool isGone = match_.statuses[at] == LineStatus::Unmatched;
                changes.push_back(
                    {isGone ? IdChange::Kind::Removed : IdChange::Kind::Merged, line.id, std::string(line.path)});
            }
            if (match_.statuses[at] == LineStatus::Unmatched) {
                dropped.push_back(line.text());
            }
        }
        return next;
    }

private:
    [[nodiscard]] bool lacksId(Position at) const {
        return !root_.assets[at].id && root_.assets[at].traits->wantsId && hashes_[at];
    }

    void addLineOf(Position at, std::vector<RecordLine>& next, std::vector<IdChange>& changes) const {
        const AssetInfo& asset = root_.assets[at];
        const RecordLine* old = match_.lineOf[at] != kNoPosition ? &root_.record.lines[match_.lineOf[at]] : nullptr;
        if (old == nullptr && (!asset.id || !hashes_[at])) {
            return;
        }
        // A file whose type has stopped getting ids keeps its line, for the cause may be a plugin that is not built.
        const Guid id = old == nullptr || asset.traits->wantsId ? asset.id : old->id;
        const std::uint64_t hash = hashes_[at] || old == nullptr ? *hashes_[at] : old->contentHash;
        next.push_back({id, hash, asset.path, asset.traits->oldNames});
        if (old == nullptr || old->number == 0 || old->id != id) {
            changes.push_back({IdChange::Kind::Added, id, asset.path});
        } else if (old->path != asset.path) {
            changes.push_back({IdChange::Kind::Moved, id, asset.path, std::string(old->path)});
        } else if (old->contentHash != hash) {
            changes.push_back({IdChange::Kind::Edited, id, asset.path});
        }
    }

    ScannedRoot& root_;
    const IdMatch& match_;
    const PathTagger& tagger_;
    std::vector<std::optional<std::uint64_t>> hashes_;
    std::set<Position> skipped_;
};

/// Adds `merge=union` for the record. Only a root's first record does this, so a project is free to move the line.
void askGitForUnionMerges(const std::string& root) {
    const std::string file = root + "/.gitattributes";
    std::string text = isFile(file) ? readFile(file) : "";
    if (text.find(kRecordFile) == std::string::npos) {
        text += text.empty() || text.ends_with('\n') ? "" : "\n";
        writeFile(file, fmt::format("{}{} merge=union\n", text, kRecordFile));
    }
}

bool recordsId(const ScannedRoot& root, const Guid& id) {
    return !root.files->isPack() &&
           std::ranges::find(root.record.lines, id, &RecordLine::id) != root.record.lines.end();
}

Position assetNamedBy(const ScannedRoot& root, const std::string& file) {
    for (const std::string& whole : {locatePath(file, root.files->location()), locatePath(file, realPath("."))}) {
        for (Position at = 0; at < root.assets.size(); ++at) {
            const AssetInfo& asset = root.assets[at];
            if (whole.ends_with(asset.path) && !asset.isAbsent() && realPath(whole) == realPath(asset.file())) {
                return at;
            }
        }
    }
    return kNoPosition;
}

/// For each root, the assignments that concern it. Throws if a decision concerns none.
std::vector<std::vector<PinnedId>> pinsFor(const std::vector<ScannedRoot>& roots,
                                           const std::vector<IdDecision>& decisions) {
    std::vector<std::vector<PinnedId>> pins(roots.size());
    for (const IdDecision& decision : decisions) {
        bool isRecorded = false;
        bool isUsed = decision.file.empty();
        for (std::size_t at = 0; at < roots.size(); ++at) {
            if (recordsId(roots[at], decision.id)) {
                isRecorded = true;
                const Position asset = decision.file.empty() ? kNoPosition : assetNamedBy(roots[at], decision.file);
                isUsed = isUsed || asset != kNoPosition;
                if (decision.file.empty() || asset != kNoPosition) {
                    pins[at].push_back({decision.id, asset});
                }
            }
        }
        if (!isRecorded) {
            throw Error(fmt::format("no {} has the id {}", kRecordFile, decision.id.dashed()));
        }
        if (!isUsed) {
            throw Error(fmt::format("{} is no asset in the root that records {}", decision.file, decision.id.dashed()));
        }
    }
    return pins;
}

/// Locks the roots in the order of their real paths, so that two games that share roots cannot deadlock.
std::map<std::string, FolderLock> lockRoots(const std::vector<AssetRoot>& roots) {
    std::set<std::string> folders;
    for (const AssetRoot& root : roots) {
        folders.insert(realPath(root.folder));
    }
    std::map<std::string, FolderLock> locks;
    for (const std::string& folder : folders) {
        locks.try_emplace(folder, folder);
    }
    return locks;
}

} // namespace
} // namespace detail

struct IdRecorder::State {
    State(WebSettings webSettings, Diagnostics& faults)
        : settings(std::move(webSettings)), diagnostics(faults), workers(settings.threads),
          hashes(workers, settings.progress, diagnostics, Severity::Warning) {}

    std::vector<IdChange> update(const std::vector<IdDecision>& decisions, const std::set<std::string>& unfinished) {
        const std::map<std::string, FolderLock> locks = detail::lockRoots(settings.roots);
        detail::Scan scan = detail::scanRoots(settings, workers, diagnostics);
        watched = std::move(scan.watched);
        std::vector<IdChange> changes;
        if (scan.hasFaultyTaggers) {
            return changes;
        }
        const auto pins = detail::pinsFor(scan.roots, decisions);
        std::vector<std::pair<const detail::ScannedRoot*, std::string>> writes;
        for (std::size_t at = 0; at < scan.roots.size(); ++at) {
            detail::ScannedRoot& root = scan.roots[at];
            if (!root.files->isPack() && !root.record.isDamaged) {
                const std::string before = detail::formatRecord(root.record.lines);
                std::string after = updatedRecord(root, scan.taggers.path(), pins[at], unfinished, changes);
                if (after != before) {
                    writes.emplace_back(&root, std::move(after));
                }
            }
        }
        for (const auto& [root, text] : writes) {
            // If the root has gone, its files would seem deleted, and writing would create the folder again.
            const auto lock = locks.find(realPath(root->files->location()));
            if (lock == locks.end() || !lock->second.isInPlace()) {
                throw Error({root->files->location()}, "this root was moved or removed while it was scanned",
                            "its record is left as it was");
            }
            if (!root->record.exists) {
                detail::askGitForUnionMerges(root->files->location());
            }
            writeFile(root->record.file, text);
        }
        std::ranges::sort(changes, {}, [](const IdChange& each) { return std::tie(each.path, each.kind, each.id); });
        return changes;
    }

    std::string updatedRecord(detail::ScannedRoot& root, const detail::PathTagger& tagger,
                              std::vector<detail::PinnedId> pins, const std::set<std::string>& unfinished,
                              std::vector<IdChange>& changes) {
        std::vector<detail::RecordLine>& lines = root.record.lines;
        std::vector<std::string>& gone = droppedLines[root.files->location()];
        std::set<Guid> taken;
        std::ranges::transform(lines, std::inserter(taken, taken.end()), &detail::RecordLine::id);
        restoreDroppedLines(std::exchange(gone, {}), root.record, taken);
        for (const detail::PinnedId& pin : pins) {
            std::erase_if(lines, [&](const detail::RecordLine& line) {
                const bool isForgotten = line.id == pin.id && pin.asset == detail::kNoPosition;
                if (isForgotten) {
                    changes.push_back({IdChange::Kind::Removed, line.id, std::string(line.path)});
                }
                return isForgotten;
            });
        }
        std::erase_if(pins, [](const detail::PinnedId& pin) { return pin.asset == detail::kNoPosition; });

        const detail::IdMatch match = detail::matchIds(root, tagger, hashes, workers, pins);
        const auto errors = detail::ambiguityErrors(root, match);
        diagnostics.reportAll(std::views::values(errors));
        detail::RecordUpdate update(root, match, tagger);
        update.hash(hashes, unfinished);
        update.assignIds(taken);
        return detail::formatRecord(update.lines(changes, gone));
    }

    /// A file that was taken away may come back, as it does in a slow move, so its line gets another chance.
    static void restoreDroppedLines(const std::vector<std::string>& gone, detail::IdRecord& record,
                                    std::set<Guid>& taken) {
        std::set<std::string_view> paths;
        if (!gone.empty()) {
            std::ranges::transform(record.lines, std::inserter(paths, paths.end()), &detail::RecordLine::path);
        }
        for (const std::string& text : gone) {
            record.addLine(text, 0);
            if (paths.contains(record.lines.back().path) || !taken.insert(record.lines.back().id).second) {
                record.lines.pop_back();
            }
        }
    }

    WebSettings settings;
    Diagnostics& diagnostics;
    Workers workers;
    detail::ContentHashes hashes;
    WatchList watched;
    /// By root, the lines that this recorder has dropped.
    std::map<std::string, std::vector<std::string>> droppedLines;
};

IdDecision IdDecision::assignment(std::string_view text) {
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos || sign + 1 == text.size()) {
        throw Error(fmt::format("\"{}\" is not ID=FILE", text));
    }
    return {removal(text.substr(0, sign)).id, std::string(text.substr(sign + 1))};
}

IdDecision IdDecision::removal(std::string_view text) {
    const std::optional<Guid> id = Guid::parse(text);
    if (!id) {
        throw Error(fmt::format("\"{}\" is not an id", text), "one has 32 hex digits");
    }
    return {*id, ""};
}

std::string IdChange::text() const {
    static constexpr std::array kVerbs{"added", "edited", "moved", "merged", "removed"};
    return fmt::format("{} {}{}{}", kVerbs.at(static_cast<std::size_t>(kind)), formerPath,
                       formerPath.empty() ? "" : " -> ", path);
}

IdRecorder::IdRecorder(WebSettings settings, Diagnostics& diagnostics)
    : state_(std::make_unique<State>(std::move(settings), diagnostics)) {}

IdRecorder::~IdRecorder() = default;

std::vector<IdChange> IdRecorder::update(const std::vector<IdDecision>& decisions) {
    return state_->update(decisions, {});
}

void IdRecorder::watch(const std::function<void(const std::vector<IdChange>&)>& show,
                       const std::function<bool()>& isOver) {
    FileWatcher watcher(state_->diagnostics);
    watcher.follow(detail::scanRoots(state_->settings, state_->workers, state_->diagnostics).watched);
    const std::vector<IdChange> first = update();
    watcher.follow(state_->watched);
    show(first);
    while (!isOver()) {
        const std::optional<FileChanges> files = watcher.poll();
        if (!files) {
            std::this_thread::sleep_for(FileWatcher::kQuiet / 4);
            continue;
        }
        std::vector<IdChange> changes;
        try {
            changes = state_->update({}, files->unfinished);
        } catch (const Error& error) {
            state_->diagnostics.report(error.diagnostic());
        }
        watcher.follow(state_->watched);
        if (!changes.empty()) {
            show(changes);
        }
    }
}

} // namespace weft
