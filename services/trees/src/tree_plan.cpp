#include "tree_plan.hpp"

#include "blackboard_scope.hpp"
#include "reserved_names.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/trees/thinkers.hpp>
#include <weft/trees/tree_builder.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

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
            for (const auto& [known, tree] : set_.trees) {
                ids.push_back(known);
            }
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

    /// The text of a SubTree's attribute or, if that is empty, the default that the subtree declares for it.
    [[nodiscard]] std::string valueOrDefault(const XmlAttribute& given, const std::string& id) const {
        const auto declared = set_.subtreePorts.find(id);
        if (!given.value.empty() || declared == set_.subtreePorts.end()) {
            return given.value;
        }
        const auto port = declared->second.find(given.name);
        return port != declared->second.end() ? port->second.value_or("") : "";
    }

    void addSubtree(NodePlan& node, const NodeText& text, BlackboardScope& outer, std::size_t depth) {
        const XmlAttribute* named = text.find("ID");
        const std::string id = named != nullptr ? named->value : "";
        const bool isShared = sharesKeys(text);
        node.label = node.label.empty() ? id : node.label;
        BlackboardScope scope(outer, fmt::format("{}#{}/", id, node.number), isShared);
        for (const XmlAttribute& given : text.attributes) {
            // A port that Groot left empty is shared like one that is left out.
            if (given.name != "ID" && isPortName(given.name) && !(isShared && given.value.empty())) {
                attempt([&] { scope.remap(given.name, valueOrDefault(given, id), at(given.line)); });
            }
        }
        if (const auto declared = set_.subtreePorts.find(id); declared != set_.subtreePorts.end() && !isShared) {
            for (const auto& port : declared->second) {
                if (text.find(port.first) == nullptr && port.second) {
                    attempt([&] { scope.remap(port.first, *port.second, node.where); });
                } else if (text.find(port.first) == nullptr) {
                    diagnostics_.error(node.where, fmt::format("the subtree {} needs the port {}", id, port.first));
                    hasUnknownPorts_ = true;
                }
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
