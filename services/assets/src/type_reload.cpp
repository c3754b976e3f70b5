// Carries loaded assets over from one version of a type's code to the next.
#include "library_state.hpp"

#include <algorithm>

namespace weft {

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
        request.show(state_->open(asset, *type, std::move(attempt)));
        state_->requests.emplace(key, request);
    }
    std::ranges::stable_sort(reloaded, {}, &AssetReloaded::name);
    return reloaded;
}

} // namespace weft
