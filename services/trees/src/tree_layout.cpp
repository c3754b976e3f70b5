// The members of TreeProgram that lay out its nodes and the bytes of an instance.
#include "reserved_names.hpp"
#include "tree_program.hpp"

namespace weft::detail {
namespace {

constexpr std::size_t kOnSuccess = 0;
constexpr std::size_t kOnFailure = 1;
/// Without optimisation each jump from node to node is a call, so a chain of them must not outgrow the stack.
constexpr std::uint32_t kMaxChainLength = 64;

/// The types of node that can be compiled to jumps.
constexpr auto kFlowNodes = std::to_array<std::string_view>(
    {"Sequence", "Fallback", "ErrorHandler", "Inverter", "ForceSuccess", "ForceFailure", "SubTree"});

void copyJump(LiveNode& to, std::size_t on, const LiveNode& from, std::size_t its) {
    to.next.at(on) = from.next.at(its);
    to.ending.at(on) = from.ending.at(its);
}

} // namespace

TreeProgram::TreeProgram(TreePlan plan, World& gameWorld, const NodeObjects& objects)
    : world(gameWorld), stepRate(world.context().config().get<double>("Game.StepRate")),
      isTraced(world.context().isTracing()), plan_(std::move(plan)), nodes_(plan_.nodes.size()), root_(&nodes_.back()),
      initialBytes_(sizeof(InstanceHeader)) {
    layOutEntries();
    std::vector<bool> isFlow(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        NodePlan& source = plan_.nodes[index];
        LiveNode& node = nodes_[index];
        node = {.run = isTraced ? runTraced : source.type->run,
                .canSkip = source.type->name == "RunOnce",
                .object = objects(*source.type),
                .bindings = source.bindings,
                .plan = &source};
        for (const std::uint32_t child : source.children) {
            node.children.push_back(&nodes_[child]);
            node.canSkip = node.canSkip || nodes_[child].canSkip;
        }
        for (PortBinding& binding : source.bindings) {
            connect(binding);
        }
        // Whether all children were skipped is more than a jump can remember.
        isFlow[index] = !node.canSkip && isAmong(source.type->name, kFlowNodes);
        if (!isFlow[index]) {
            layOutNode(node, source.type->freshState.size());
        }
    }
    hashedSize_ = initialBytes_.size();
    layOutFlow(isFlow);
    tracedOffset_ = reserve(isTraced ? nodes_.size() : 0, 1);
    stride_ = reserve(0, alignof(InstanceHeader));
}

std::uint32_t TreeProgram::reserve(std::size_t size, std::size_t alignment) {
    const std::size_t at = (initialBytes_.size() + alignment - 1) / alignment * alignment;
    initialBytes_.resize(at + size);
    return static_cast<std::uint32_t>(at);
}

void TreeProgram::layOutNode(LiveNode& node, std::size_t stateSize) {
    const TreeNodeType& type = *node.plan->type;
    const bool hasFlags = node.first == nullptr && type.kind == NodeKind::Control;
    node.stateSize = static_cast<std::uint32_t>(stateSize + (hasFlags ? node.children.size() : 0));
    // A type's alignment divides its size.
    const std::size_t alignment = stateSize == 0 ? 1 : std::size_t{1} << std::min(std::countr_zero(stateSize), 3);
    node.stateOffset = reserve(node.stateSize, alignment);
    if (node.first == nullptr) {
        std::ranges::copy(type.freshState, initialBytes_.begin() + node.stateOffset);
    }
    node.isRunningOffset = reserve(1, 1);
}

void TreeProgram::layOutEntries() {
    for (const EntryPlan& entry : plan_.entries) {
        EntryLayout layout{.isSetOffset = reserve(1, 1)};
        initialBytes_[layout.isSetOffset] = entry.initial ? std::byte{1} : std::byte{0};
        const bool keepsType = entry.type && (!entry.initial || typeOf(*entry.initial) == entry.type);
        layout.isBoxed = !keepsType || !withPlainType(*entry.type, [&]<class T>(const T& /*example*/) {
            layout.at = reserve(sizeof(T), alignof(T));
            if (entry.initial) {
                std::memcpy(&initialBytes_[layout.at], &std::get<T>(*entry.initial), sizeof(T));
            }
        });
        if (layout.isBoxed) {
            layout.at = static_cast<std::uint32_t>(initialBoxes_.size());
            initialBoxes_.push_back(entry.initial.value_or(false));
        }
        entries_.push_back(layout);
    }
}

void TreeProgram::connect(PortBinding& binding) {
    const std::optional<ValueType> type = binding.port->type;
    if (binding.source == PortBinding::Source::Entry) {
        const EntryLayout& layout = entries_[binding.entry];
        binding.isSetOffset = layout.isSetOffset;
        binding.valueOffset =
            !layout.isBoxed && plan_.entries[binding.entry].type == type ? layout.at : PortBinding::kNone;
    } else if (binding.source == PortBinding::Source::Property && type) {
        withPlainType(*type, [&]<class T>(const T& /*example*/) {
            binding.column = &world.property<T>(binding.property).column();
        });
    }
}

const LiveNode* TreeProgram::linkFlow(std::uint32_t index, const LiveNode& after, const std::vector<bool>& isFlow) {
    if (!isFlow[index]) {
        nodes_[index].next = after.next;
        nodes_[index].ending = after.ending;
        for (const std::size_t on : {kOnSuccess, kOnFailure}) {
            const LiveNode* next = after.next.at(on);
            const bool isNear = next != nullptr && (next - nodes_.data()) / kMaxChainLength == index / kMaxChainLength;
            nodes_[index].chained.at(on) = isNear ? next : nullptr;
        }
        return &nodes_[index];
    }
    const NodePlan& source = plan_.nodes[index];
    const std::string& type = source.type->name;
    LiveNode jumps{.next = after.next, .ending = after.ending};
    if (type == "Inverter" || type == "ForceFailure") {
        copyJump(jumps, kOnSuccess, after, kOnFailure);
    }
    if (type == "Inverter" || type == "ForceSuccess") {
        copyJump(jumps, kOnFailure, after, kOnSuccess);
    }
    const LiveNode* first = nullptr;
    for (std::size_t child = source.children.size(); child-- > 0;) {
        first = linkFlow(source.children[child], jumps, isFlow);
        jumps.next.at(type == "Sequence" ? kOnSuccess : kOnFailure) = first;
    }
    return first;
}

void TreeProgram::layOutFlow(const std::vector<bool>& isFlow) {
    std::vector<bool> isInner(nodes_.size());
    // The inner ones are never ticked, and share a flag that stays clear.
    const std::uint32_t neverRunning = reserve(1, 1);
    for (auto index = static_cast<std::uint32_t>(nodes_.size()); index-- > 0;) {
        LiveNode& node = nodes_[index];
        if (!isFlow[index]) {
            continue;
        }
        if (isTraced) {
            layOutNode(node, node.plan->type->freshState.size());
        } else if (isInner[index]) {
            node.isRunningOffset = neverRunning;
        } else {
            node.run = runFlow;
            node.first = linkFlow(index, {.ending = {NodeStatus::Success, NodeStatus::Failure}}, isFlow);
            layOutNode(node, sizeof(std::uint16_t));
        }
        for (const std::uint32_t child : node.plan->children) {
            isInner[child] = true;
        }
    }
}

} // namespace weft::detail
