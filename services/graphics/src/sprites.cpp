#include <weft/core/names.hpp>
#include <weft/graphics/sprites.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace weft {
namespace {

/// Time is a sum of rounded steps, so it can fall just short of an end that it is meant to reach.
constexpr double kClipEndEpsilon = 1e-5;

} // namespace

Sprites::Sprites(Context& context, World& world, Assets& assets) : context_(context), world_(world), assets_(assets) {
    // A faulty picture is reported when its entity appears, with or without a window.
    subscriptions_.push_back(context.bus().subscribe<EntitySpawned>([this](const EntitySpawned& spawned) {
        if (isSprite(spawned.entity)) {
            showClip(spawned.entity);
            static_cast<void>(frameOf(spawned.entity));
        }
    }));
    subscriptions_.push_back(world.watch(clip_, [this](const PropertyChanged& change) {
        if (isSprite(change.entity)) {
            clipTime_.set(change.entity, 0);
            showClip(change.entity);
        }
    }));
    subscriptions_.push_back(
        context.bus().subscribe<AssetReloaded>([this](const AssetReloaded& /*asset*/) { reload(); }));
    subscriptions_.push_back(
        context.bus().subscribe<AssetWebChanged>([this](const AssetWebChanged& /*change*/) { reload(); }));
    context.addSystem(Phase::Move, [this] { query_.each([this](Entity sprite) { advance(sprite); }); });
}

// Drawing flattens its calls, and would otherwise take in the whole loader, which costs a minute to compile.
[[gnu::noinline]] const Picture& Sprites::picture(const std::string& urn, const Location& where) {
    auto found = pictures_.find(urn);
    if (found == pictures_.end()) {
        found = pictures_.emplace(urn, Picture::load(urn, where, context_.registry(), assets_, context_.diagnostics()))
                    .first;
    }
    return found->second;
}

void Sprites::reload() {
    if (std::exchange(assetRevision_, assets_.revision()) == assets_.revision()) {
        return;
    }
    for (auto& [urn, shown] : pictures_) {
        if (!shown.isPlaceholder && shown.missingParts.empty() && shown.revision == shown.presentRevision()) {
            continue;
        }
        Picture next = Picture::load(urn, shown.where, context_.registry(), assets_, context_.diagnostics());
        if (next.isPlaceholder) {
            // The last good frames stay, until one of the files that failed is saved again.
            next.frames = std::move(shown.frames);
            next.clips = std::move(shown.clips);
            next.sliceNames = std::move(shown.sliceNames);
        }
        shown = std::move(next);
    }
}

void Sprites::releaseUnused() {
    std::set<std::string> shown;
    world_.query(image_).each([&shown](const AssetId& image) { shown.insert(image.urn); });
    std::erase_if(pictures_, [&shown](const auto& entry) { return !shown.contains(entry.first); });
    pictureCache_.clear();
}

const Picture& Sprites::pictureOf(Entity entity) {
    const std::string& urn = image_.get(entity).urn;
    if (entity.index >= pictureCache_.size()) {
        pictureCache_.resize(entity.index + 1);
    }
    const Picture*& last = pictureCache_[entity.index];
    if (last == nullptr || last->urn != urn) {
        last = &picture(urn, pictures_.contains(urn) ? Location() : world_.origin(entity, "Image"));
    }
    return *last;
}

const Frame& Sprites::lookUpFrame(Entity sprite) {
    const Picture& shown = pictureOf(sprite);
    const std::uint32_t frame = frame_.get(sprite);
    const bool isInRange = frame < shown.frames.size();
    // A playing clip sets the frame, which until then may still be one of the previous Image. So that is no error.
    if ((isInRange && shown.missingParts.empty()) || !clip_.get(sprite).empty()) {
        return shown.frames[isInRange ? frame : 0];
    }
    return shown.frame(frame, world_.origin(sprite, "Frame"), context_.diagnostics());
}

std::optional<PlacedSlice> Sprites::slice(Entity sprite, const std::string& name) {
    const PlacedFrame frame = placed(sprite);
    const auto found = std::ranges::find(frame.frame->slices, name, &Slice::name);
    if (found != frame.frame->slices.end()) {
        return frame.place(*found);
    }
    if (const Picture& shown = pictureOf(sprite); !shown.isPlaceholder && !shown.sliceNames.contains(name)) {
        context_.diagnostics().error(
            world_.origin(sprite, "Image"),
            fmt::format("{} has no slice {}", shown.urn.empty() ? "an empty Image" : shown.urn, name),
            shown.sliceNames.empty() ? "export it from Aseprite with Slices"
                                     : suggest(name, {shown.sliceNames.begin(), shown.sliceNames.end()}));
    }
    return std::nullopt;
}

std::vector<PlacedSlice> Sprites::slices(Entity sprite) {
    const PlacedFrame frame = placed(sprite);
    std::vector<PlacedSlice> all;
    std::ranges::transform(frame.frame->slices, std::back_inserter(all),
                           [&frame](const auto& slice) { return frame.place(slice); });
    return all;
}

const Clip* Sprites::clipOf(Entity sprite) {
    const std::string& name = clip_.get(sprite);
    if (name.empty()) {
        return nullptr;
    }
    const Picture& shown = pictureOf(sprite);
    const auto found = shown.clips.find(name);
    return found != shown.clips.end() ? &found->second
                                      : shown.clip(name, world_.origin(sprite, "Clip"), context_.diagnostics());
}

void Sprites::showClip(Entity sprite) {
    if (const Clip* clip = clipOf(sprite)) {
        frame_.set(sprite, clip->frameAt(clipTime_.get(sprite)));
    }
}

void Sprites::play(Entity sprite, const std::string& clip) {
    clip_.set(sprite, clip);
    clipTime_.set(sprite, 0);
    showClip(sprite);
}

void Sprites::advance(Entity sprite) {
    const Clip* clip = clipOf(sprite);
    if (clip == nullptr || !world_.isRunning(sprite)) {
        return;
    }
    // The frame is chosen before time moves on, so that the first is shown for as many steps as any other.
    double& time = clipTime_.edit(sprite);
    frame_.set(sprite, clip->frameAt(time));
    const double duration = clip->duration();
    const bool hadEnded = clip->mode == Clip::Mode::Once && time >= duration;
    time += static_cast<double>(context_.stepSeconds()) * std::max(0.F, clipSpeed_.get(sprite));
    if (time + kClipEndEpsilon >= duration) {
        time = clip->mode == Clip::Mode::Once
                   ? duration
                   : std::max(0.0, time - std::floor((time + kClipEndEpsilon) / duration) * duration);
        if (!hadEnded) {
            context_.bus().post(channelOf(sprite), ClipEnded{sprite, clip_.get(sprite)});
        }
    }
}

} // namespace weft
