#include <weft/assets/content_tags.hpp>
#include <weft/core/names.hpp>
#include <weft/text/encoding.hpp>
#include <weft/text/xml_scanner.hpp>

#include <algorithm>
#include <map>
#include <utility>

namespace weft {
namespace {

/// The names of the members of the outermost object, each with its value if that is text. It builds nothing else and
/// stops at no fault, since every scan calls it for every map.
std::map<std::string_view, std::string_view> outermostMembers(std::string_view json) {
    std::map<std::string_view, std::string_view> members;
    std::string_view name;
    bool isInValue = false;
    int depth = 0;
    for (std::size_t at = 0; at < json.size(); ++at) {
        const char letter = json[at];
        if (letter == '"') {
            const std::size_t first = ++at;
            while (at < json.size() && json[at] != '"' && json[at] != '\n') {
                at += json[at] == '\\' ? 2U : 1U;
            }
            if (const std::string_view text = json.substr(first, at - first); depth == 1) {
                (std::exchange(isInValue, false) ? members[name] : name) = text;
            }
        } else if (letter == '{' || letter == '[') {
            ++depth;
        } else if (letter == '}' || letter == ']') {
            --depth;
        } else if (depth == 1 && letter == ':') {
            members.try_emplace(name);
            isInValue = true;
        } else if (depth == 1 && letter == ',') {
            isInValue = false;
        }
    }
    return members;
}

/// Files from before Tiled 1.0 have no `type`, and a game's own data may have any.
std::vector<std::string> tagsOfJson(std::string_view json) {
    if (json.find("\"tile") == std::string_view::npos && json.find("\"template\"") == std::string_view::npos) {
        return {};
    }
    auto members = outermostMembers(json);
    const auto has = [&members](auto... names) { return (members.contains(names) && ...); };
    const std::string type = foldCase(trim(members["type"]));
    if (has("layers", "orientation") && (type == "map" || has("tiledversion") || (type.empty() && has("tileheight")))) {
        return {"x-world", "tiled-map"};
    }
    if (has("tilewidth", "tileheight") && (type == "tileset" || (type.empty() && has("name", "tilecount")))) {
        return {"application", "tiled-tileset"};
    }
    if (type == "template" && has("object")) {
        return {"application", "tiled-template"};
    }
    return {};
}

bool isTreeXml(std::string_view xml) {
    detail::XmlMarkup root;
    while (root.advance(xml) && root.kind != detail::XmlMarkup::Kind::StartTag) {
    }
    const std::string_view rest = xml.substr(std::min(root.begin, xml.size()));
    const auto holds = [rest](std::string_view text) { return rest.find(text) != std::string_view::npos; };
    return sameName(root.startTagName(xml), "root") &&
           (holds("BTCPP_format") || holds("<BehaviorTree") || holds("<TreeNodesModel"));
}

} // namespace

bool mayHaveContentTags(std::span<const std::string> tags) {
    return tags.size() >= 2 && (tags[1] == "json" || tags[1] == "xml") && tags[0] == "application";
}

std::vector<std::string> contentTagsOf(std::string_view bytes) {
    // All that is looked for is ASCII, so only UTF-16 and UTF-32 have to be decoded.
    std::string decoded;
    if (detail::encodingOf(bytes) != "UTF-8") {
        Diagnostics reportedByLoader;
        bytes = decoded = decodeText({bytes, ""}, reportedByLoader).value_or("");
    }
    const std::size_t start = bytes.find_first_of("<{[");
    if (start == std::string_view::npos || bytes[start] == '[') {
        return {};
    }
    if (bytes[start] == '{') {
        return tagsOfJson(bytes.substr(start));
    }
    return isTreeXml(bytes) ? std::vector<std::string>{"application", "behavior-tree"} : std::vector<std::string>();
}

} // namespace weft
