#include "shipment.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <ranges>

namespace weft::detail {
namespace {

struct ReasonText {
    LeftOutReason reason;
    const char* heading;
    const char* hint;
};

constexpr const char* kIncludeHint = "to carry one, write Include = PATH under [Export] in Config.ini";

constexpr std::array kReasonTexts{
    ReasonText{LeftOutReason::Key, "as keys or credentials", kIncludeHint},
    ReasonText{LeftOutReason::Source, "as sources", kIncludeHint},
    ReasonText{LeftOutReason::WorkingArt, "as working art", kIncludeHint},
    ReasonText{LeftOutReason::Note, "as notes", kIncludeHint},
    ReasonText{LeftOutReason::BuildFolder, "as part of a build or an export", kIncludeHint},
    ReasonText{LeftOutReason::Excluded, "by [Export] Exclude", "to carry one, take it off that list"},
    ReasonText{LeftOutReason::Unreferenced, "since the game neither loads nor refers to them", kIncludeHint}};

std::string listOf(std::vector<std::string> names, bool listsAll) {
    static constexpr std::size_t kMostNames = 20;
    std::ranges::sort(names);
    if (listsAll || names.size() <= kMostNames) {
        return join(names);
    }
    const std::size_t more = names.size() - kMostNames;
    names.resize(kMostNames);
    return fmt::format("{} and {} more, which --list-all names", join(names), more);
}

/// The names by which to report left-out paths. A folder with many of them, and no carried file, is named in place of
/// its files.
std::vector<std::string> foldedIntoFolders(const std::vector<std::string>& paths,
                                           const std::set<std::string>& carried) {
    static constexpr std::size_t kFewFiles = 5;
    const auto holdsCarried = [&carried](const std::string& folder) {
        const auto next = carried.lower_bound(folder);
        return next != carried.end() && next->starts_with(folder);
    };
    std::map<std::string, std::vector<std::string>> byFolder;
    for (const std::string& path : paths) {
        std::size_t slash = path.find('/');
        while (slash != std::string::npos && holdsCarried(path.substr(0, slash + 1))) {
            slash = path.find('/', slash + 1);
        }
        byFolder[path.substr(0, slash == std::string::npos ? slash : slash + 1)].push_back(path);
    }
    std::vector<std::string> names;
    for (const auto& [folder, files] : byFolder) {
        if (files.size() > kFewFiles) {
            names.push_back(fmt::format("{} files in {}", files.size(), folder));
        } else {
            names.insert(names.end(), files.begin(), files.end());
        }
    }
    return names;
}

} // namespace

void reportShipment(const Shipment& shipment, bool listsAll, Diagnostics& diagnostics) {
    const auto carriedPaths = std::views::values(shipment.pathsOfCarried);
    const std::set<std::string> carried(carriedPaths.begin(), carriedPaths.end());
    for (const ReasonText& text : kReasonTexts) {
        std::vector<std::string> paths;
        for (const LeftOutFile& each : shipment.leftOut) {
            if (each.reason == text.reason) {
                paths.push_back(each.path);
            }
        }
        if (!paths.empty()) {
            const std::string names = listOf(listsAll ? paths : foldedIntoFolders(paths, carried), listsAll);
            diagnostics.note({}, fmt::format("left out {}: {}", text.heading, names), text.hint);
        }
    }
    const std::string hint = "to hold one back, write Exclude = PATH under [Export] in Config.ini";
    for (const auto& [urn, files] : shipment.matched) {
        diagnostics.note(files.where,
                         fmt::format("carried since {} may mean them: {}", urn, listOf(files.paths, listsAll)), hint);
    }
    if (!shipment.linkedIn.empty()) {
        diagnostics.note({}, "carried through links from outside the roots: " + listOf(shipment.linkedIn, listsAll),
                         hint);
    }
}

} // namespace weft::detail
