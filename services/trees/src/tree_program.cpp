// The members of TreeProgram that run it.
#include "tree_program.hpp"

#include <weft/core/value_state.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::detail {
namespace {

/// In the order of NodeStatus, and then what is no status.
constexpr std::array<std::string_view, 5> kTracedStatuses{"success", "failure", "running", "skipped", "halted"};
constexpr std::uint8_t kHalted = 4;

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

NodeResult runTraced(const LiveNode& node, TreeCursor& cursor) {
    const NodeResult result = node.plan->type->run(node, cursor);
    cursor.program->trace(node, cursor, static_cast<std::uint8_t>(result.status));
    return result;
}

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
