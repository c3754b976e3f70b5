#include "tree_program.hpp"

#include "reserved_names.hpp"

#include <weft/core/value_state.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// In the order of NodeStatus, and then what is no status.
constexpr std::array<std::string_view, 5> kTracedStatuses{"success", "failure", "running", "skipped", "halted"};
constexpr std::uint8_t kHalted = 4;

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

/// Calls `use(example)` with a value of the type, if that type is plain data.
template <class Use>
bool withPlainType(ValueType type, const Use& use) {
    return std::visit(
        [&use]<class T>(const T& example) {
            if constexpr (std::is_trivially_copyable_v<T>) {
                use(example);
            }
            return std::is_trivially_copyable_v<T>;
        },
        defaultValue(type));
}

/// Runs a node and traces its status.
NodeResult runTraced(const LiveNode& node, TreeCursor& cursor) {
    const NodeResult result = node.plan->type->run(node, cursor);
    cursor.program->trace(node, cursor, static_cast<std::uint8_t>(result.status));
    return result;
}

/// In a catch block: the exception, with the location of the innermost node that it left.
Error errorInNode(const LiveNode& node, const TreeCursor& cursor) {
    Error error = currentError("");
    if (!error.diagnostic().where.file.empty()) {
        return error;
    }
    return {node.plan->where,
            fmt::format("in the node {} of {}: {}", node.plan->type->name, cursor.program->world.nameOf(cursor.entity),
                        error.diagnostic().message),
            error.diagnostic().hint};
}

} // namespace

void finishNode(const LiveNode& node, TreeCursor& cursor) {
    for (const LiveNode* child : node.children) {
        if (cursor.at<bool>(child->isRunningOffset)) {
            cursor.program->halt(*child, cursor);
        }
    }
    cursor.program->reset(node, cursor);
}

NodeStatus recoverNode(const LiveNode& node, TreeCursor& cursor) {
    try {
        throw;
    } catch (const PortFault& fault) {
        Diagnostic diagnostic = fault.diagnostic();
        diagnostic.severity = fault.severity;
        cursor.program->world.context().diagnostics().report(std::move(diagnostic));
    } catch (...) {
        throw errorInNode(node, cursor);
    }
    // It was left half way, so it had no chance to put right what it had started.
    cursor.program->halt(node, cursor);
    cursor.program->reset(node, cursor);
    return NodeStatus::Failure;
}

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

std::uint32_t TreeProgram::add(Random random) {
    auto instance = static_cast<std::uint32_t>(memory_.size() / stride_);
    if (free_.empty()) {
        memory_.resize(memory_.size() + stride_);
        boxes_.resize(boxes_.size() + initialBoxes_.size());
    } else {
        instance = free_.back();
        free_.pop_back();
    }
    const TreeCursor cursor = cursorAt(instance, {});
    std::ranges::copy(initialBytes_, cursor.bytes);
    std::ranges::copy(initialBoxes_, boxes_.data() + instance * initialBoxes_.size());
    cursor.at<InstanceHeader>(0).random = random;
    return instance;
}

void TreeProgram::remove(std::uint32_t instance, Entity entity) {
    TreeCursor cursor = cursorAt(instance, entity);
    halt(*root_, cursor);
    free_.push_back(instance);
}

void TreeProgram::halt(const LiveNode& top, TreeCursor& cursor) {
    const bool wasHalting = std::exchange(cursor.isHalting, true);
    for (const LiveNode* node = &nodes_[top.plan->first]; node <= &top; ++node) {
        if (!std::exchange(cursor.at<bool>(node->isRunningOffset), false)) {
            continue;
        }
        try {
            if (const auto hook = node->plan->type->halt) {
                hook(*node, cursor);
            }
        } catch (...) {
            // The other nodes must still be halted.
            Diagnostic fault = errorInNode(*node, cursor).diagnostic();
            fault.message = fmt::format("at step {}, {}", world.context().step(), fault.message);
            world.context().diagnostics().report(std::move(fault));
        }
        reset(*node, cursor);
        trace(*node, cursor, kHalted);
    }
    cursor.isHalting = wasHalting;
}

void TreeProgram::reset(const LiveNode& node, const TreeCursor& cursor) const {
    if (!node.plan->type->remembers) {
        std::copy_n(initialBytes_.data() + node.stateOffset, node.stateSize, cursor.bytes + node.stateOffset);
    }
}

void TreeProgram::trace(const LiveNode& node, const TreeCursor& cursor, std::uint8_t status) const {
    const NodePlan& source = *node.plan;
    const auto mark = static_cast<std::uint8_t>(status + 1);
    if (!isTraced || std::exchange(cursor.at<std::uint8_t>(tracedOffset_ + source.number - 1), mark) == mark) {
        return;
    }
    world.context().trace("tree", [&](StateVisitor& record) {
        record.field("entity", world.nameOf(cursor.entity));
        record.field("tree", source.tree);
        record.field("number", source.number);
        record.field("node", source.type->name);
        record.field("name", source.label.empty() ? source.type->name : source.label);
        record.field("status", kTracedStatuses.at(status));
    });
}

std::optional<Value> TreeProgram::entry(std::uint32_t index, const TreeCursor& cursor) const {
    const EntryLayout& layout = entries_[index];
    if (!cursor.at<bool>(layout.isSetOffset)) {
        return std::nullopt;
    }
    if (layout.isBoxed) {
        return boxes_[cursor.instance * initialBoxes_.size() + layout.at];
    }
    Value value;
    withPlainType(*plan_.entries[index].type, [&]<class T>(const T& /*example*/) { value = cursor.at<T>(layout.at); });
    return value;
}

void TreeProgram::setEntry(std::uint32_t index, const TreeCursor& cursor, const Value& value) {
    const EntryLayout& layout = entries_[index];
    cursor.at<bool>(layout.isSetOffset) = true;
    if (layout.isBoxed) {
        boxes_[cursor.instance * initialBoxes_.size() + layout.at] = value;
    } else {
        withPlainType(typeOf(value),
                      [&]<class T>(const T& /*example*/) { cursor.at<T>(layout.at) = std::get<T>(value); });
    }
}

std::vector<const NodePlan*> TreeProgram::runningNodes(const TreeCursor& cursor) const {
    std::vector<const NodePlan*> running;
    std::vector<bool> isRunning(nodes_.size());
    for (std::size_t index = 0; index < nodes_.size(); ++index) {
        const NodePlan& source = plan_.nodes[index];
        isRunning[index] = cursor.at<bool>(nodes_[index].isRunningOffset) ||
                           std::ranges::any_of(source.children, [&](std::uint32_t child) { return isRunning[child]; });
        if (isRunning[index]) {
            running.push_back(&source);
        }
    }
    std::ranges::sort(running, {}, &NodePlan::number);
    return running;
}

void TreeProgram::hash(const TreeCursor& cursor, StateVisitor& visitor) const {
    visitor.block("bytes", std::span<const std::byte>(cursor.bytes, hashedSize_));
    for (const Value& box : std::span(boxes_).subspan(cursor.instance * initialBoxes_.size(), initialBoxes_.size())) {
        visitValue(visitor, typeName(typeOf(box)), box);
    }
}

} // namespace weft::detail
