#include "tree_plan.hpp"

#include "port_values.hpp"
#include "reserved_names.hpp"

#include <weft/core/names.hpp>
#include <weft/core/utf8.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/trees/tree_builder.hpp>

#include <fmt/core.h>

#include <ranges>

namespace weft::detail {
namespace {

/// What stands between the braces, with the port's own name for `=`; nothing for a literal.
std::optional<std::string> referenceIn(std::string_view text, std::string_view port) {
    text = trim(text);
    if (text.size() < 2 || !text.starts_with('{') || !text.ends_with('}')) {
        return std::nullopt;
    }
    const std::string_view inside = trim(text.substr(1, text.size() - 2));
    return std::string(inside == "=" ? port : inside);
}

PortBinding bindLiteral(const Port& port, const std::string& text, const Location& where) {
    if (port.direction != Port::Direction::Input) {
        throw Error(where, fmt::format("{} is written by the node, so it needs an entry or a property", port.name),
                    fmt::format("write {{{}}}", excerpt(text)));
    }
    if (!port.choices.empty()) {
        const std::optional<std::size_t> choice = findChoice(port, text);
        if (!choice) {
            throw Error(where, choiceFault(port, text));
        }
        return {.source = PortBinding::Source::Literal, .literal = static_cast<std::uint32_t>(*choice)};
    }
    if (port.type == ValueType::EntityRef) {
        const std::string_view name = trim(text);
        if (name.empty()) {
            return {.source = PortBinding::Source::Literal, .literal = Entity()};
        }
        return {.source = PortBinding::Source::EntityName, .entity = std::string(name == kSelf ? "" : name)};
    }
    const ValueType type = port.type.value_or(ValueType::String);
    std::optional<Value> value = convertForPort(text, type);
    if (!value) {
        throw Error(where, textFault(port.name, type, text));
    }
    return {.source = PortBinding::Source::Literal, .literal = std::move(*value)};
}

/// The keys of one use of one tree. They are all resolved here, so a running tree looks up no key.
class BlackboardScope {
public:
    /// The scope of the root tree.
    explicit BlackboardScope(std::vector<EntryPlan>& entries) : entries_(entries) {}
    /// The scope of a subtree. With `sharesKeys`, a key that is not remapped is the outer scope's.
    BlackboardScope(BlackboardScope& outer, std::string prefix, bool sharesKeys)
        : entries_(outer.entries_), outer_(&outer), prefix_(std::move(prefix)), sharesKeys_(sharesKeys) {}

    /// Applies an attribute of the SubTree: an alias of something outside, or a first value. Throws if it is faulty.
    void remap(const std::string& key, const std::string& text, const Location& where) {
        if (const std::optional<std::string> reference = referenceIn(text, key)) {
            keys_[key] = outer_->resolve(*reference, where);
        } else {
            addEntry(key, where);
            entries_.back().initial = text;
        }
    }

    /// Connects a port to what its text names. Throws if that does not suit the port.
    [[nodiscard]] PortBinding bind(const Port& port, const std::string& text, const Location& where) {
        std::optional<std::string> reference = referenceIn(text, port.name);
        if (!reference && port.bare == Port::Bare::Literal) {
            return bindLiteral(port, text, where);
        }
        const auto namesProperty = [](std::string_view name) {
            return name.find('.') != std::string_view::npos || name.find("->") != std::string_view::npos;
        };
        // In BehaviorTree.CPP these braces would read the name from an entry, so to drop them would change the meaning.
        if (reference && port.bare != Port::Bare::Literal && !namesProperty(*reference)) {
            throw Error(where, fmt::format("{} takes a bare name", port.name), fmt::format("write {}", *reference));
        }
        if (!reference) {
            reference =
                (port.bare == Port::Bare::Property && !namesProperty(text) ? "." : "") + std::string(trim(text));
        }
        return resolve(*reference, where);
    }

private:
    /// The entry or the property that the text between braces names.
    [[nodiscard]] PortBinding resolve(std::string_view reference, const Location& where) {
        const std::size_t arrow = reference.rfind("->");
        const std::size_t end = arrow != std::string_view::npos ? arrow : reference.rfind('.');
        if (end == std::string_view::npos) {
            return lookUp(std::string(reference), where);
        }
        const std::string owner(trim(reference.substr(0, end)));
        PortBinding binding{.source = PortBinding::Source::Property,
                            .property = std::string(trim(reference.substr(end + (end == arrow ? 2 : 1))))};
        if (binding.property.empty()) {
            throw Error(where, fmt::format("{{{}}} names no property", reference), "write {.Speed} or {Ball.Speed}");
        }
        if (end != arrow) {
            binding.entity = owner == kSelf ? "" : owner;
        } else if (const PortBinding holder = lookUp(owner, where); holder.source == PortBinding::Source::Entry) {
            binding.entry = holder.entry;
        } else {
            throw Error(where, fmt::format("{} stands for a property here, and -> needs an entry", owner),
                        "copy it to one with SetBlackboard");
        }
        return binding;
    }

    [[nodiscard]] PortBinding lookUp(const std::string& key, const Location& where) {
        if (key.empty() || key.find_first_of("{}") != std::string::npos) {
            throw Error(where, "between the braces there must be one key",
                        "a port is a literal or {key}, and no mixture");
        }
        if (key.starts_with('@')) {
            return outer_ != nullptr ? outer_->lookUp(key, where) : lookUp(key.substr(1), where);
        }
        if (const auto known = keys_.find(key); known != keys_.end()) {
            return known->second;
        }
        return sharesKeys_ && !key.starts_with('_') ? outer_->lookUp(key, where) : addEntry(key, where);
    }

    PortBinding addEntry(const std::string& key, const Location& where) {
        entries_.push_back({.name = prefix_ + key, .where = where});
        return keys_[key] = {.source = PortBinding::Source::Entry,
                             .entry = static_cast<std::uint32_t>(entries_.size() - 1)};
    }

    std::vector<EntryPlan>& entries_;
    BlackboardScope* outer_ = nullptr;
    std::string prefix_;
    bool sharesKeys_ = false;
    std::map<std::string, PortBinding> keys_;
};

std::string childCountText(ChildCount count) {
    if (count.max == Thinkers::kMaxNodes) {
        return fmt::format("{} or more children", count.min);
    }
    if (count.min != count.max) {
        return fmt::format("{} to {} children", count.min, count.max);
    }
    return count.max == 1 ? "1 child" : fmt::format("{} children", count.max);
}

class TreePlanner {
public:
    TreePlanner(const TreeSet& set, const Registry& registry, Diagnostics& diagnostics, TreeNeeds& needs)
        : set_(set), registry_(registry), diagnostics_(diagnostics), needs_(needs) {}

    /// Throws past a limit.
    TreePlan run(const TreeRequest& request) {
        BlackboardScope scope(plan_.entries);
        addTree(request.id, request.where, scope, 0);
        typeEntries(plan_, request.isPart || hasUnknownPorts_, diagnostics_);
        return std::move(plan_);
    }

private:
    [[nodiscard]] Location at(int line) const { return {open_.back()->where.file, line}; }

    const TreeText* findTree(const std::string& id, const Location& where) {
        if (const auto found = set_.trees.find(id); found != set_.trees.end()) {
            return found->second;
        }
        needs_.trees.insert(id);
        if (const auto* builtIn = registry_.find<BuiltInTree>(id)) {
            return &builtIn->tree;
        }
        diagnostics_.reportWithHint({Severity::Error, where, fmt::format("there is no tree {}", id)}, [&] {
            std::vector<std::string> ids = registry_.names<BuiltInTree>();
            std::ranges::copy(set_.trees | std::views::keys, std::back_inserter(ids));
            return suggest(id, ids);
        });
        return nullptr;
    }

    void addTree(const std::string& id, const Location& where, BlackboardScope& scope, std::size_t depth) {
        const TreeText* tree = findTree(id, where);
        const auto again = std::ranges::find(open_, tree);
        if (again != open_.end()) {
            std::string loop;
            std::for_each(again, open_.end(), [&loop](const TreeText* each) { loop += each->id + " -> "; });
            diagnostics_.error(where, fmt::format("the tree {0} contains itself: {1}{0}", id, loop),
                               "a Repeat runs a tree again");
        }
        for (const Diagnostic& fault : tree != nullptr ? std::span(tree->faults) : std::span<const Diagnostic>()) {
            diagnostics_.report(fault);
        }
        if (tree == nullptr || again != open_.end() || !tree->faults.empty()) {
            hasUnknownPorts_ = true;
            return;
        }
        open_.push_back(tree);
        if (depth == 0) {
            requireWithinLimits(*tree, set_);
        }
        addNode(tree->root, scope, depth);
        open_.pop_back();
    }

    const TreeNodeType* findType(const NodeText& text) {
        needs_.nodes.insert(text.type);
        const auto* type = registry_.find<TreeNodeType>(text.type);
        if (type == nullptr && isAmong(text.type, kRefusedNodes)) {
            diagnostics_.error(at(text.line), fmt::format("Weft does not run BehaviorTree.CPP's node {}", text.type),
                               "docs/tree-nodes.md lists the nodes that it runs");
        } else if (type == nullptr) {
            const std::string message = fmt::format("there is no node {}", text.type);
            diagnostics_.reportWithHint({Severity::Error, at(text.line), message}, [&] {
                const std::string hint = didYouMean(nearestNames(text.type, registry_.names<TreeNodeType>()));
                return hint.empty() ? "is its plugin in [Game] Plugins?" : hint;
            });
        }
        hasUnknownPorts_ = hasUnknownPorts_ || type == nullptr;
        return type;
    }

    void addNode(const NodeText& text, BlackboardScope& scope, std::size_t depth) {
        if (++count_ > Thinkers::kMaxNodes || depth >= Thinkers::kMaxDepth) {
            throw tooManyNodes(*open_.front(), at(text.line));
        }
        const XmlAttribute* label = text.find("name");
        NodePlan node{.type = findType(text),
                      .label = label != nullptr ? label->value : "",
                      .tree = open_.back()->id,
                      .where = at(text.line),
                      .number = count_,
                      .first = static_cast<std::uint32_t>(plan_.nodes.size())};
        refuseScripts(text);
        if (node.type != nullptr) {
            checkChildCount(text, text.type == kSubTree ? ChildCount() : node.type->children);
        }
        if (text.type == kSubTree) {
            addSubtree(node, text, scope, depth);
        } else if (node.type != nullptr) {
            bindPorts(node, text, scope);
        }
        for (const NodeText& child : text.children) {
            addNode(child, scope, depth + 1);
            node.children.push_back(static_cast<std::uint32_t>(plan_.nodes.size() - 1));
        }
        plan_.nodes.push_back(std::move(node));
    }

    void refuseScripts(const NodeText& text) {
        for (const XmlAttribute& attribute : text.attributes) {
            if (holdsScript(attribute)) {
                diagnostics_.error(at(attribute.line),
                                   fmt::format("{} holds a script, which Weft does not run", attribute.name),
                                   "test with a condition node, and assign with SetBlackboard");
            }
        }
    }

    void checkChildCount(const NodeText& text, ChildCount allowed) {
        if (text.children.size() < allowed.min || text.children.size() > allowed.max) {
            diagnostics_.error(at(text.line), fmt::format("{} takes {}, and has {}", text.type, childCountText(allowed),
                                                          text.children.size()));
        }
    }

    /// Runs work that throws for a fault in one attribute, so that the others are still checked.
    template <class Work>
    void attempt(const Work& work) {
        try {
            work();
        } catch (const Error& error) {
            diagnostics_.report(error.diagnostic());
            hasUnknownPorts_ = true;
        }
    }

    void reportUnknownPorts(const NodeText& text, const TreeNodeType& type) {
        const std::vector<std::string> names = collectNames(type.ports, &Port::name);
        for (const XmlAttribute& given : text.attributes) {
            if (isPortName(given.name) && std::ranges::count(names, given.name) == 0) {
                diagnostics_.error(at(given.line), fmt::format("{} has no port {}", text.type, given.name),
                                   names.empty() ? "it has none" : suggest(given.name, names));
                hasUnknownPorts_ = true;
            }
        }
    }

    void bindPorts(NodePlan& node, const NodeText& text, BlackboardScope& scope) {
        const std::size_t errorsBefore = diagnostics_.errorCount();
        reportUnknownPorts(text, *node.type);
        for (const Port& port : node.type->ports) {
            const XmlAttribute* given = text.find(port.name);
            // Groot writes every port, and leaves those that were not filled in empty.
            const bool isBlank =
                given == nullptr || (given->value.empty() && !(port.isRequired && takesEmptyText(port)));
            const Location where = at(given != nullptr ? given->line : text.line);
            PortBinding binding;
            if (!isBlank || port.fallback) {
                attempt(
                    [&] { binding = scope.bind(port, isBlank ? std::string(*port.fallback) : given->value, where); });
            } else if (port.isRequired) {
                diagnostics_.error(where, fmt::format("{} needs the port {}", text.type, port.name));
            }
            binding.key = port.key;
            binding.port = &port;
            binding.where = where;
            node.bindings.push_back(std::move(binding));
        }
        if (node.type->check != nullptr && diagnostics_.errorCount() == errorsBefore) {
            if (std::string fault = node.type->check({text.children.size(), node.bindings}); !fault.empty()) {
                diagnostics_.error(node.where, fmt::format("{}: {}", text.type, fault));
            }
        }
    }

    static bool takesEmptyText(const Port& port) {
        return port.bare == Port::Bare::Literal && port.type.value_or(ValueType::String) == ValueType::String;
    }

    bool sharesKeys(const NodeText& text) {
        // Unknown attributes that start with _ are passed over, so another letter case must not make this one of them.
        const auto found = std::ranges::find_if(
            text.attributes, [](const XmlAttribute& each) { return sameName(each.name, "_autoremap"); });
        const XmlAttribute* flag = found != text.attributes.end() ? &*found : nullptr;
        const std::optional<bool> value = flag != nullptr ? parse<bool>(flag->value) : false;
        if (!value) {
            diagnostics_.error(at(flag->line), wrongValueMessage(flag->name, expectedText<bool>(), flag->value));
        }
        return value.value_or(false);
    }

    void addSubtree(NodePlan& node, const NodeText& text, BlackboardScope& outer, std::size_t depth) {
        const XmlAttribute* named = text.find("ID");
        const std::string id = named != nullptr ? named->value : "";
        const bool isShared = sharesKeys(text);
        node.label = node.label.empty() ? id : node.label;
        BlackboardScope scope(outer, fmt::format("{}#{}/", id, node.number), isShared);
        const auto declared = set_.subtreePorts.find(id);
        const TreeFile::SubtreePorts none;
        const TreeFile::SubtreePorts& ports =
            declared != set_.subtreePorts.end() && !isShared ? declared->second : none;
        for (const XmlAttribute& given : text.attributes) {
            // A port that Groot left empty is shared like one that is left out, or else takes its declared default.
            if (given.name != "ID" && isPortName(given.name) && !(isShared && given.value.empty())) {
                const bool takesDefault = given.value.empty() && ports.contains(given.name);
                const std::string value = takesDefault ? ports.at(given.name).value_or("") : given.value;
                attempt([&] { scope.remap(given.name, value, at(given.line)); });
            }
        }
        for (const auto& port : ports) {
            if (text.find(port.first) == nullptr && port.second) {
                attempt([&] { scope.remap(port.first, *port.second, node.where); });
            } else if (text.find(port.first) == nullptr) {
                diagnostics_.error(node.where, fmt::format("the subtree {} needs the port {}", id, port.first));
                hasUnknownPorts_ = true;
            }
        }
        addTree(id, node.where, scope, depth + 1);
        node.children.push_back(static_cast<std::uint32_t>(plan_.nodes.size() - 1));
    }

    const TreeSet& set_;
    const Registry& registry_;
    Diagnostics& diagnostics_;
    TreeNeeds& needs_;
    TreePlan plan_;
    /// The trees that are being expanded, outermost first.
    std::vector<const TreeText*> open_;
    std::uint32_t count_ = 0;
    /// Whether a fault has hidden some ports, so that an entry may only seem never to be written.
    bool hasUnknownPorts_ = false;
};

} // namespace

std::optional<TreePlan> planTree(const TreeRequest& request, const TreeSet& set, const Registry& registry,
                                 Diagnostics& diagnostics, TreeNeeds& needs) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    try {
        TreePlan plan = TreePlanner(set, registry, diagnostics, needs).run(request);
        return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(plan)) : std::nullopt;
    } catch (const Error& error) {
        diagnostics.report(error.diagnostic());
        return std::nullopt;
    }
}

} // namespace weft::detail
