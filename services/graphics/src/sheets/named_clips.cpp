// The clips that find their frames by name, which in a multipack may lie in other files.
#include "export_reader.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// Orders `run_9` before `run_10`, as TexturePacker does.
bool isEarlierFrameName(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

/// Each pack may list all of an animation, or only the part that it holds.
std::vector<SheetAnimation> joinedAnimations(std::vector<SheetAnimation> parts) {
    std::ranges::stable_sort(parts, {}, &SheetAnimation::name);
    std::vector<SheetAnimation> joined;
    std::set<std::size_t> merged;
    for (SheetAnimation& part : parts) {
        if (joined.empty() || joined.back().name != part.name || joined.back().where.file == part.where.file) {
            joined.push_back(std::move(part));
        } else if (joined.back().frames != part.frames) {
            std::ranges::move(part.frames, std::back_inserter(joined.back().frames));
            merged.insert(joined.size() - 1);
        }
    }
    for (const std::size_t index : merged) {
        std::vector<std::string>& frames = joined[index].frames;
        std::ranges::sort(frames, isEarlierFrameName);
        frames.erase(std::unique(frames.begin(), frames.end()), frames.end());
    }
    return joined;
}

} // namespace

void addNamedClips(Sheet& sheet, Diagnostics& diagnostics) {
    std::map<std::string, std::uint32_t> byName;
    for (std::uint32_t frame = 0; frame < sheet.elements.size(); ++frame) {
        byName.emplace(sheet.elements[frame].name, frame);
    }
    byName.erase("");
    ClipList clips(sheet, sheet.image.where.file, diagnostics);
    for (const SheetAnimation& animation : joinedAnimations(sheet.animations)) {
        const auto missing = std::ranges::find_if(
            animation.frames, [&byName](const std::string& name) { return !byName.contains(name); });
        if (missing != animation.frames.end() || animation.frames.empty()) {
            const std::string which = animation.frames.empty() ? "frames" : fmt::format("frame \"{}\"", *missing);
            clips.leaveOut(animation.name,
                           {.where = animation.where,
                            .message = fmt::format("the sheet has no {} for {}", which, animation.name),
                            .hint = "export it again; of a multipack, use the file that lists the others"});
            continue;
        }
        Clip clip{.line = animation.where.line};
        std::ranges::transform(animation.frames, std::back_inserter(clip.frames),
                               [&byName](const std::string& name) { return byName.at(name); });
        clips.add(animation.name, std::move(clip));
    }
    for (const auto& [name, frame] : byName) {
        for (const std::string& alias : {name, name.substr(0, name.rfind('.'))}) {
            if (!sheet.clipsLeftOut.contains(alias)) {
                sheet.clips.emplace(alias, Clip{{frame}, {sheet.elements[frame].seconds}, Clip::Mode::Once});
            }
        }
    }
}

} // namespace weft::detail
