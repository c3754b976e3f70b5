// The names that BehaviorTree.CPP's format reserves.
#pragma once

#include <weft/core/names.hpp>
#include <weft/trees/tree_file.hpp>

#include <algorithm>
#include <array>

namespace weft::detail {

inline constexpr std::string_view kSubTree = "SubTree";

/// The elements that give a node's type as `ID`, in the order of NodeKind.
inline constexpr std::array<std::string_view, 4> kKindElements{"Action", "Condition", "Decorator", "Control"};
/// The elements that declare a port, in the order of Port::Direction.
inline constexpr std::array<std::string_view, 3> kPortElements{"input_port", "output_port", "inout_port"};

/// The format's nodes that Weft runs.
inline constexpr auto kSharedNodes =
    std::to_array<std::string_view>({"AlwaysFailure",    "AlwaysSuccess", "Delay",
                                     "Fallback",         "ForceFailure",  "ForceSuccess",
                                     "IfThenElse",       "Inverter",      "KeepRunningUntilFailure",
                                     "Parallel",         "ParallelAll",   "ReactiveFallback",
                                     "ReactiveSequence", "Repeat",        "RetryUntilSuccessful",
                                     "RunOnce",          "Sequence",      "SequenceWithMemory",
                                     "SetBlackboard",    "Sleep",         "SubTree",
                                     "Timeout",          "WhileDoElse"});

/// The format's nodes that Weft refuses.
inline constexpr auto kRefusedNodes = std::to_array<std::string_view>(
    {"AsyncFallback", "AsyncSequence", "LoopBool", "LoopDouble", "LoopInt", "LoopString", "Precondition", "Script",
     "ScriptCondition", "SkipUnlessUpdated", "Switch2", "Switch3", "Switch4", "Switch5", "Switch6", "TryCatch",
     "UnsetBlackboard", "WaitValueUpdate", "WasEntryUpdated"});

/// The attributes that hold scripts.
inline constexpr auto kScriptAttributes = std::to_array<std::string_view>(
    {"_failureIf", "_successIf", "_skipIf", "_while", "_onSuccess", "_onFailure", "_onHalted", "_post"});

[[nodiscard]] inline bool isAmong(std::string_view word, std::span<const std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

[[nodiscard]] inline bool isFormatNode(std::string_view type) {
    return isAmong(type, kSharedNodes) || isAmong(type, kRefusedNodes);
}

/// Whether an attribute is meant as a port. The format passes over the others, which editors add.
[[nodiscard]] inline bool isPortName(std::string_view name) {
    return name != "name" && !name.starts_with('_') && name.find(':') == std::string_view::npos;
}

/// Whether an attribute holds a script. An editor may write one that is empty.
[[nodiscard]] inline bool holdsScript(const XmlAttribute& attribute) {
    const auto isIt = [&attribute](std::string_view name) { return sameName(name, attribute.name); };
    return attribute.name.starts_with('_') && std::ranges::any_of(kScriptAttributes, isIt) &&
           !trim(attribute.value).empty();
}

/// The file that an `<include>` names by its path.
[[nodiscard]] inline PathReference includedPath(const std::string& path, const Location& where) {
    return {path, std::string(TreeFile::kAssetKind), where, true, true};
}

/// Calls `visit` for a node and all below it, in the order of the file.
template <class Visit>
void forEachNode(const NodeText& node, const Visit& visit) {
    // A tree with faults has an empty root.
    if (!node.type.empty()) {
        visit(node);
    }
    for (const NodeText& child : node.children) {
        forEachNode(child, visit);
    }
}

} // namespace weft::detail
