// The members of AssetLibrary that bring what is loaded up to date.
#include "library_state.hpp"
#include "web_state.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <ranges>
#include <set>
#include <utility>

namespace weft {
namespace {

bool isSameInWeb(const AssetInfo& a, const AssetInfo& b) {
    return a.path == b.path && a.name == b.name && a.id == b.id && a.root() == b.root() &&
           a.isAbsent() == b.isAbsent() && std::ranges::equal(a.tags, b.tags);
}

} // namespace

AssetRefresh AssetLibrary::State::refresh(const FileChanges& changes) {
    ++refreshes;
    AssetRefresh result{.wasRescanned = awaitsRoot || web.state().isOutdatedBy(changes)};
    const AssetWeb previous = web;
    if (result.wasRescanned) {
        WebSettings settings = web.settings();
        settings.progress = {};
        const std::size_t errorsBefore = diagnostics.errorCount();
        web = AssetWeb(std::move(settings), diagnostics);
        const std::string lost = lostRoot(previous);
        awaitsRoot = !lost.empty();
        if (awaitsRoot) {
            if (diagnostics.errorCount() == errorsBefore) {
                diagnostics.error({lost}, "this root was moved or removed while it was scanned");
            }
            web = previous;
            diagnostics.note({}, "what was loaded stays, and nothing is reloaded until that root is back");
            return result;
        }
        result.hasWebChanged = !std::ranges::equal(previous.assets(), web.assets(), isSameInWeb);
    }

    std::map<std::pair<std::string, std::string>, AssetReloaded> reloaded;
    const std::uint64_t failedBefore = failedReloads;
    for (auto& [key, request] : requests) {
        const AssetInfo* asset = locate(key, request, previous);
        const AssetType* type = asset != nullptr ? typeFor(*asset) : nullptr;
        if (type == nullptr || type->kind != key.kind) {
            reportLoss(key, request, failedReloads - failedBefore < Diagnostics::kMaxSearches);
            continue;
        }
        if (changes.unfinished.contains(asset->file())) {
            continue;
        }
        if (!key.urn.empty() && (!request.file || request.file->info.file() != asset->file())) {
            // Resolve it again only for the warning, in case the URN now matches by an old name.
            static_cast<void>(web.resolveOne(key.urn, request.where, diagnostics, tagsOfKind(key.kind)));
        }
        if (request.bind(reopen(*asset, *type, request.slot->data != nullptr))) {
            reloaded[{foldCase(asset->name), asset->file()}] = {key.kind, asset->name, asset->file()};
        }
    }
    for (auto entry = requests.begin(); entry != requests.end();) {
        const auto current = entry++;
        if (!current->first.file.empty() && current->first.file != current->second.file->info.file()) {
            auto node = requests.extract(current);
            node.key().file = node.mapped().file->info.file();
            requests.insert(std::move(node));
        }
    }
    dropUnusedFiles();
    std::ranges::move(std::views::values(reloaded), std::back_inserter(result.reloaded));
    return result;
}

const AssetInfo* AssetLibrary::State::locate(const Key& key, const Request& request, const AssetWeb& previous) const {
    if (key.file.empty()) {
        return web.find(key.urn, tagsOfKind(key.kind));
    }
    const AssetInfo& earlier = request.file->info;
    const AssetInfo* next = web.successorOf(earlier);
    if (next == nullptr || next->file() == earlier.file() || (earlier.id && earlier.id == next->id)) {
        return next;
    }
    // An asset of the same name that was already there is a different asset.
    const AssetInfo* before = previous.successorOf(*next);
    return before != nullptr && before->file() == next->file() ? nullptr : next;
}

std::shared_ptr<AssetLibrary::State::File> AssetLibrary::State::reopen(const AssetInfo& asset, const AssetType& type,
                                                                       bool hasGoodVersion) {
    std::shared_ptr<File>& file = files[asset.file()];
    std::optional<std::uint64_t> known;
    if (file && file->type == type.name) {
        known = file->hash;
    } else {
        file = std::make_shared<File>(File{.type = type.name});
    }
    file->info = asset;
    const auto isUnchanged = [&] {
        return tap != nullptr && tap->hasChanged ? !tap->hasChanged(asset) : detail::isUnchanged(asset, file->stamp);
    };
    if (std::exchange(file->checked, refreshes) == refreshes || (known && isUnchanged())) {
        return file;
    }
    detail::LoadAttempt attempt = detail::attemptLoad(type, asset, tap, known);
    file->stamp = attempt.stamp;
    file->hash = attempt.hash;
    if (attempt.data) {
        file->data = std::move(attempt.data);
        diagnostics.reportAll(attempt.messages);
    } else if (attempt.hash != known) {
        reportFailedReload(attempt.messages, hasGoodVersion);
    }
    return file;
}

std::string AssetLibrary::State::lostRoot(const AssetWeb& previous) const {
    std::set<std::string, std::less<>> lost;
    for (const AssetRoot& root : web.settings().roots) {
        // A pack that has become unreadable is as lost as one that has gone.
        const std::string location = absolutePath(root.folder);
        const auto isInIt = [&location](const AssetInfo& asset) { return asset.root() == location; };
        if (!isFolder(location) && std::ranges::none_of(web.assets(), isInIt)) {
            lost.insert(location);
        }
    }
    for (const auto& [key, request] : requests) {
        if (request.file && !request.isLost && lost.contains(request.file->info.root()) &&
            locate(key, request, previous) == nullptr) {
            return request.file->info.root();
        }
    }
    return "";
}

void AssetLibrary::State::reportLoss(const Key& key, Request& request, bool wantsHint) {
    if (!request.file || request.slot.use_count() == 1 || std::exchange(request.isLost, true)) {
        return;
    }
    Diagnostics cause;
    if (key.urn.empty() || !wantsHint ||
        web.resolveOne(key.urn, request.where, cause, tagsOfKind(key.kind)) != nullptr) {
        cause.error({request.file->info.file()}, fmt::format("this is no longer an asset that loads as {}", key.kind));
    }
    reportFailedReload(cause.all(), request.slot->data != nullptr);
}

void AssetLibrary::State::reportFailedReload(const std::vector<Diagnostic>& messages, bool hasGoodVersion) {
    const auto errors = std::ranges::count(messages, Severity::Error, &Diagnostic::severity);
    Diagnostic first = *std::ranges::find(messages, Severity::Error, &Diagnostic::severity);
    // The count makes each message distinct, since Diagnostics would not show the same one a second time.
    first.hint += fmt::format("{}failed reload {}{}{}", first.hint.empty() ? "" : "; ", ++failedReloads,
                              errors > 1 ? fmt::format(", with {} faults in all", errors) : "",
                              hasGoodVersion ? ": the last good version stays" : "");
    diagnostics.report(std::move(first));
}

// Carries loaded assets over from one version of a type's code to the next.
std::vector<AssetReloaded> AssetLibrary::reloadTypes(const std::vector<std::string>& names,
                                                     std::vector<std::function<void()>>& undo) {
    struct Earlier {
        State::Key key;
        State::Request request;
        std::shared_ptr<const void> data;
    };
    const auto isAmong = [&names](const std::string& type) { return std::ranges::count(names, type) > 0; };
    std::vector<Earlier> earlier;
    for (const auto& [key, request] : state_->requests) {
        // An asset that was deleted, and that nothing holds, must not fail every reload from now on.
        const bool isWanted =
            request.file && (request.slot.use_count() > 1 || web().successorOf(request.file->info) != nullptr);
        if (isWanted && (isAmong(request.dataType) || isAmong(request.file->type))) {
            earlier.push_back({key, request, request.slot->data});
        }
    }
    const auto forgetAll = [this, names] {
        ++state_->refreshes;
        for (const std::string& name : names) {
            forgetType(name);
            std::erase_if(state_->files, [&name](const auto& file) { return file.second->type == name; });
        }
    };
    undo.emplace_back([this, forgetAll, earlier] {
        forgetAll();
        for (const auto& [key, request, data] : earlier) {
            const auto [first, last] = state_->requests.equal_range(key);
            const auto kept = std::ranges::find(first, last, request.slot, [](auto& each) { return each.second.slot; });
            if (kept != last) {
                state_->requests.erase(kept);
            }
            state_->requests.emplace(key, request);
            state_->files[request.file->info.file()] = request.file;
            request.slot->data = data;
            ++request.slot->revision;
        }
    });

    forgetAll();
    std::vector<AssetReloaded> reloaded;
    for (auto& [key, request, data] : earlier) {
        const AssetInfo asset = request.file->info;
        const AssetType* type = state_->typeFor(asset);
        if (type == nullptr || type->kind != key.kind) {
            continue;
        }
        std::optional<detail::LoadAttempt> attempt;
        if (!state_->files.contains(asset.file())) {
            attempt = detail::attemptLoad(*type, asset, state_->tap);
        }
        // Code that had data would now get an empty handle, and few check for that.
        if (attempt && !attempt->data && data) {
            throw Error(*std::ranges::find(attempt->messages, Severity::Error, &Diagnostic::severity));
        }
        if (attempt && attempt->data) {
            reloaded.push_back({key.kind, asset.name, asset.file()});
        }
        request.bind(state_->open(asset, *type, std::move(attempt)));
        state_->requests.emplace(key, request);
    }
    std::ranges::stable_sort(reloaded, {}, &AssetReloaded::name);
    return reloaded;
}

} // namespace weft
