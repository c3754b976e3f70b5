// Writes JSON as Aseprite and TexturePacker export it.
#pragma once

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <array>

namespace weft::testing {

/// A frame of 4 by 4 texels, in the given place of a row of them.
inline std::string exportedFrame(const std::string& name, std::size_t place, const std::string& more = "") {
    return fmt::format(R"("{}": {{{} "frame": {{"x": {}, "y": 0, "w": 4, "h": 4}}, "sourceSize": {{"w": 4, "h": 4}}}})",
                       name, more, 4 * place);
}

inline std::string exportedTag(const std::string& name, int from, int to) {
    return fmt::format(R"({{"name": "{}", "from": {}, "to": {}, "direction": "forward"}})", name, from, to);
}

/// `names` are parted by commas, and each gets `suffix`. The first tag is on line 2. Frame N lasts N + 1 tenths.
inline std::string asepriteExport(std::string_view names, const std::vector<std::string>& tags,
                                  const std::string& meta = "", const std::string& suffix = ".aseprite") {
    std::vector<std::string> frames;
    for (const std::string_view name : split(names, ",")) {
        frames.push_back(exportedFrame(std::string(name) + suffix, frames.size(),
                                       fmt::format(R"("duration": {},)", 100 * (frames.size() + 1))));
    }
    return R"({ "frames": {)" + join(frames) +
           R"(}, "meta": {"app": "https://www.aseprite.org/", "image": "hero.png", )" + meta + R"("frameTags": [)" +
           '\n' + join(tags, ",\n") + "]}}";
}

/// One key of a slice: its bounds from the top left, and any more members.
inline std::string sliceKey(int frame, std::array<int, 4> box, const std::string& more = "") {
    return fmt::format(R"({{"frame": {}, "bounds": {{"x": {}, "y": {}, "w": {}, "h": {}}}{}}})", frame, box[0], box[1],
                       box[2], box[3], more);
}

/// The member of `meta` for slices with these names and keys.
inline std::string exportedSlices(const std::vector<std::pair<std::string, std::string>>& slices) {
    std::vector<std::string> objects;
    objects.reserve(slices.size());
    for (const auto& [name, keys] : slices) {
        objects.push_back(fmt::format(R"({{"name": "{0}", "data": "of {0}", "keys": [{1}]}})", name, keys));
    }
    return R"("slices": [)" + join(objects) + "], ";
}

} // namespace weft::testing
