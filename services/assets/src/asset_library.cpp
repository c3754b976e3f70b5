#include "library_state.hpp"
#include "unsupported_formats.hpp"
#include "web_state.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft {
namespace {

/// Shows a file that `read` gives and, if it has one, a type loads.
bool describeFile(const std::string& file, std::span<const std::string> tags, const AssetType* type,
                  const std::function<std::string()>& read, StateVisitor& visitor, Diagnostics& diagnostics) {
    if (const detail::UnsupportedFormat* kind = type == nullptr ? detail::unsupportedFormatOfPath(file) : nullptr) {
        diagnostics.report(kind->fault({file}, "this"));
        return false;
    }
    const detail::LoadAttempt attempt =
        type != nullptr ? detail::attemptLoad(*type, file, read) : detail::LoadAttempt();
    diagnostics.reportAll(attempt.messages);
    if (type != nullptr && !attempt.data) {
        return false;
    }
    visitor.field("kind", type != nullptr ? type->kind : "file");
    visitor.field("file", Location{file}.text());
    detail::showValueList(visitor, "tags", tags);
    if (type == nullptr) {
        diagnostics.warning({file}, "no asset type is registered for this file, so its content was not read");
        visitor.object("counts", [] {});
        return true;
    }
    type->describe(attempt.data.get(), visitor);
    const std::vector<AssetReference> references = type->references(attempt.data.get());
    detail::showObjectList(visitor, "references", references, [](const AssetReference& each, StateVisitor& fields) {
        fields.field("urn", each.urn);
        fields.field("line", each.where.line);
    });
    return true;
}

} // namespace

bool AssetLibrary::State::Request::bind(std::shared_ptr<File> source) {
    file = std::move(source);
    isLost = false;
    slot->info = file->info;
    if (!file->data || file->data == slot->data) {
        return false;
    }
    slot->data = file->data;
    dataType = file->type;
    ++slot->revision;
    return true;
}

const AssetType* AssetLibrary::State::typeFor(const std::string& file, std::span<const std::string> tags,
                                              std::size_t mimeTags) const {
    const std::vector<const AssetType*> all = types();
    for (std::size_t at = 0; at < tags.size(); ++at) {
        const std::string& tag = tags[at < mimeTags ? mimeTags - 1 - at : at];
        for (const AssetType* type : all) {
            // A `.dds` file is tagged as an image, and only a type for its subtype would read it.
            if (sameName(type->name, tag) && (tag != "image" || detail::unsupportedFormatOfPath(file) == nullptr)) {
                return type;
            }
        }
    }
    return nullptr;
}

const AssetType* AssetLibrary::State::typeFor(const AssetInfo& asset) const {
    return typeFor(asset.path, asset.traits->explicitTags(), asset.traits->mimeTags);
}

std::vector<std::string> AssetLibrary::State::tagsOfKind(std::string_view kind) const {
    std::vector<std::string> tags;
    for (const AssetType* type : types()) {
        if (type->kind == kind) {
            tags.push_back(foldCase(type->name));
        }
    }
    return tags;
}

std::shared_ptr<AssetLibrary::State::File> AssetLibrary::State::open(const AssetInfo& asset, const AssetType& type,
                                                                     std::optional<detail::LoadAttempt> attempt) {
    if (const auto known = files.find(asset.file()); known != files.end() && known->second->type == type.name) {
        return known->second;
    }
    if (!attempt) {
        attempt = detail::attemptLoad(type, asset, tap);
    }
    diagnostics.reportAll(attempt->messages);
    return files[asset.file()] =
               std::make_shared<File>(File{asset, type.name, std::move(attempt->data), attempt->stamp, attempt->hash});
}

AssetLibrary::State::Request& AssetLibrary::State::requestFor(const AssetInfo& asset, const AssetType& type,
                                                              std::optional<detail::LoadAttempt> attempt) {
    Key key{type.kind, "", asset.file()};
    auto found = requests.find(key);
    if (found == requests.end()) {
        found = requests.emplace(std::move(key), Request());
        found->second.bind(open(asset, type, std::move(attempt)));
    }
    return found->second;
}

void AssetLibrary::State::takeNext(detail::PreloadJob& job) {
    const AssetInfo& listed = job.items()[job.held.size()].asset;
    std::optional<detail::LoadAttempt> attempt = job.take(job.held.size());
    const AssetInfo* asset = &listed;
    if (job.refreshes != refreshes) {
        asset = web.successorOf(listed);
        if (attempt &&
            (asset == nullptr || asset->file() != listed.file() || !detail::isUnchanged(*asset, attempt->stamp) ||
             typeFor(*asset) != job.items()[job.held.size()].type)) {
            attempt.reset();
        }
    }
    const AssetType* type = asset != nullptr ? typeFor(*asset) : nullptr;
    job.held.push_back(type != nullptr ? requestFor(*asset, *type, std::move(attempt)).slot : nullptr);
    job.failed += job.held.back() && job.held.back()->data ? 0 : 1;
}

std::size_t AssetLibrary::State::dropUnusedFiles() {
    return std::erase_if(files, [](const auto& entry) { return entry.second.use_count() == 1; });
}

void AssetLibrary::State::stopPreloads() {
    for (const std::weak_ptr<detail::PreloadJob>& preload : preloads) {
        if (const auto job = preload.lock()) {
            job->stop();
        }
    }
}

AssetLibrary::AssetLibrary(AssetWeb web, TypeList types, Diagnostics& diagnostics)
    : state_(std::make_unique<State>(State{std::move(web), std::move(types), diagnostics})) {}

AssetLibrary::AssetLibrary(AssetLibrary&& other) noexcept = default;

AssetLibrary::~AssetLibrary() {
    if (state_) {
        state_->stopPreloads();
    }
}

const AssetWeb& AssetLibrary::web() const {
    return state_->web;
}

const WatchList& AssetLibrary::watchList() const {
    return state_->web.state().watched;
}

std::vector<std::string> AssetLibrary::tagsOfKind(std::string_view kind) const {
    return state_->tagsOfKind(kind);
}

AssetLibrary::Slot AssetLibrary::loadSlot(std::string_view kind, const AssetInfo& asset) {
    const AssetType* type = state_->typeFor(asset);
    if (type == nullptr || type->kind != kind) {
        if (const detail::UnsupportedFormat* unsupported =
                type == nullptr ? detail::unsupportedFormatOfPath(asset.path) : nullptr) {
            state_->diagnostics.report(unsupported->fault({asset.file()}, "this"));
        } else {
            state_->diagnostics.error({asset.file()}, fmt::format("no asset type loads this file as {}", kind));
        }
        return std::make_shared<detail::AssetSlot>(detail::AssetSlot{.info = asset});
    }
    return state_->requestFor(asset, *type).slot;
}

AssetLibrary::Slot AssetLibrary::loadSlot(std::string_view kind, const std::string& urn, const Location& where) {
    State::Key key{std::string(kind), urn, ""};
    if (const auto known = state_->requests.find(key); known != state_->requests.end()) {
        return known->second.slot;
    }
    State::Request request{.where = where};
    request.slot->urn = urn;
    if (const AssetInfo* asset = web().resolveOne(urn, where, state_->diagnostics, tagsOfKind(kind))) {
        const AssetType* type = state_->typeFor(*asset);
        if (type == nullptr || type->kind != kind) {
            return loadSlot(kind, *asset);
        }
        request.bind(state_->open(*asset, *type));
    }
    return state_->requests.emplace(std::move(key), std::move(request))->second.slot;
}

const AssetInfo* AssetLibrary::namedFile(const AssetReference& reference) const {
    const std::optional<Urn> urn = Urn::parse(reference.urn);
    if (reference.file.empty() || !urn || web().find(reference.urn) != nullptr) {
        return nullptr;
    }
    std::vector<const AssetInfo*> matches = web().resolve(*urn);
    std::erase_if(matches, [&](const AssetInfo* asset) {
        return !sameName(fileNameOf(asset->path), fileNameOf(reference.file));
    });
    if (matches.size() > 1) {
        std::erase_if(matches, [&](const AssetInfo* asset) { return !sameName(asset->file(), reference.file); });
    }
    return matches.size() == 1 ? matches.front() : nullptr;
}

AnyAsset AssetLibrary::loadAny(const AssetInfo& asset) {
    const AssetType* type = state_->typeFor(asset);
    return {type, type != nullptr ? state_->requestFor(asset, *type).file->data : nullptr};
}

bool AssetLibrary::describe(const AssetInfo& asset, StateVisitor& visitor) {
    return describeFile(
        asset.file(), asset.tags, state_->typeFor(asset), [&asset] { return asset.read(); }, visitor,
        state_->diagnostics);
}

bool AssetLibrary::describe(const std::string& file, StateVisitor& visitor) {
    const std::string whole = absolutePath(file);
    for (const AssetInfo& asset : web().assets()) {
        if (whole.ends_with(asset.path) && whole == asset.file()) {
            return describe(asset, visitor);
        }
    }
    const std::vector<std::string> tags = web().tagsFor(file);
    return describeFile(
        file, tags, state_->typeFor(file, tags, tags.size()), [&file] { return readAssetFile(file); }, visitor,
        state_->diagnostics);
}

Preload AssetLibrary::preload(const std::string& urn, const Location& where, std::size_t perStep) {
    std::vector<detail::PreloadJob::Item> items;
    for (const AssetInfo* asset : web().resolveEach(urn, where, state_->diagnostics)) {
        if (const AssetType* type = state_->typeFor(*asset)) {
            items.push_back({*asset, state_->files.contains(asset->file()) ? nullptr : type});
        }
    }
    const auto job = std::make_shared<detail::PreloadJob>(std::move(items), web().settings().threads, state_->tap);
    job->perStep = std::max<std::size_t>(perStep, 1);
    job->refreshes = state_->refreshes;
    state_->preloads.push_back(job);
    return Preload(job);
}

void AssetLibrary::advancePreloads() {
    std::erase_if(state_->preloads, [this](const std::weak_ptr<detail::PreloadJob>& preload) {
        const std::shared_ptr<detail::PreloadJob> job = preload.lock();
        for (std::size_t count = 0; job && count < job->perStep && !job->isDone(); ++count) {
            state_->takeNext(*job);
        }
        if (job && job->isDone()) {
            job->stop();
        }
        return !job || job->isDone();
    });
}

std::size_t AssetLibrary::releaseUnused() {
    std::erase_if(state_->requests, [](const auto& entry) { return entry.second.slot.use_count() == 1; });
    return state_->dropUnusedFiles();
}

AssetRefresh AssetLibrary::refresh() {
    return state_->refresh({});
}

AssetRefresh AssetLibrary::refresh(const FileChanges& changes) {
    return state_->refresh(changes);
}

std::uint64_t AssetLibrary::revision() const {
    return state_->refreshes;
}

void AssetLibrary::setTap(const AssetTap* tap) {
    if (tap != state_->tap) {
        // Their threads read through the old one.
        state_->stopPreloads();
        state_->tap = tap;
    }
}

void AssetLibrary::forgetType(const std::string& name) {
    // What the preloads had read ahead is read again on this thread, so their progress stays the same.
    state_->stopPreloads();
    std::erase_if(state_->requests, [&name](const auto& entry) {
        const State::Request& request = entry.second;
        const bool isOfType = request.dataType == name || (request.file && request.file->type == name);
        if (isOfType) {
            request.slot->data.reset();
        }
        return isOfType || (!request.file && request.slot.use_count() == 1);
    });
    state_->dropUnusedFiles();
}

} // namespace weft
