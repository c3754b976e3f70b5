#include "tree_watch.hpp"

namespace weft::detail {

NodeResult TreeWatch::runWatched(const LiveNode& node, TreeCursor& cursor) {
    TreeWatch& watch = *cursor.program->watch_;
    const auto index = static_cast<std::size_t>(&node - cursor.program->nodes_.data());
    const NodeResult result = watch.replaced_[index].first(node, cursor);
    watch.records_[index] = {static_cast<NodeView::Status>(result.status), cursor.at<InstanceHeader>(0).ticks,
                             ++watch.serial_};
    return result;
}

void TreeWatch::tick(TreeProgram& program, std::uint32_t instance, Entity entity) {
    records_.resize(program.nodes_.size());
    replaced_.clear();
    replaced_.reserve(program.nodes_.size());
    program.watch_ = this;
    for (LiveNode& node : program.nodes_) {
        replaced_.emplace_back(std::exchange(node.run, runWatched), std::exchange(node.chained, {}));
    }
    const Registration restore([this, &program] {
        for (std::size_t index = 0; index < replaced_.size(); ++index) {
            std::tie(program.nodes_[index].run, program.nodes_[index].chained) = replaced_[index];
        }
        program.watch_ = nullptr;
    });
    program.tick(instance, entity);
}

/// A node that was compiled to jumps is never called, but the last child that it ticked decides its status.
TreeWatch::TickRecord TreeWatch::recordOfJumps(const NodePlan& node, const std::vector<TickRecord>& records) {
    using Status = NodeView::Status;
    TickRecord last;
    for (const std::uint32_t child : node.children) {
        last = records[child].serial > last.serial ? records[child] : last;
    }
    const std::string& type = node.type->name;
    if (last.status == Status::Success && (type == "Inverter" || type == "ForceFailure")) {
        last.status = Status::Failure;
    } else if (last.status == Status::Failure && (type == "Inverter" || type == "ForceSuccess")) {
        last.status = Status::Success;
    }
    return last;
}

TreeView TreeWatch::view(const TreeCursor& cursor, bool isWatched) const {
    using Status = NodeView::Status;
    const TreePlan& plan = cursor.program->plan();
    std::vector<TickRecord> records = isWatched ? records_ : std::vector<TickRecord>();
    records.resize(plan.nodes.size());
    TreeView view{.name = plan.nodes.back().tree, .nodes = std::vector<NodeView>(plan.nodes.size())};
    for (std::size_t index = 0; index < plan.nodes.size(); ++index) {
        const NodePlan& node = plan.nodes[index];
        TickRecord& record = records[index];
        record = record.serial == 0 ? recordOfJumps(node, records) : record;
        view.nodes[node.number - 1] = {.type = node.type->name,
                                       .label = node.label,
                                       .status = record.status == Status::Running ? Status::Halted : record.status,
                                       .age = record.serial == 0 ? 0
                                                                 : cursor.at<InstanceHeader>(0).ticks - 1 - record.tick,
                                       .where = node.where};
    }
    for (const NodePlan* node : cursor.program->runningNodes(cursor)) {
        view.nodes[node->number - 1].status = Status::Running;
    }
    for (std::size_t index = plan.nodes.size(); index-- > 0;) {
        for (const std::uint32_t child : plan.nodes[index].children) {
            view.nodes[plan.nodes[child].number - 1].depth = view.nodes[plan.nodes[index].number - 1].depth + 1;
        }
    }
    for (std::uint32_t index = 0; index < plan.entries.size(); ++index) {
        view.entries.emplace_back(plan.entries[index].name, cursor.program->entry(index, cursor));
    }
    return view;
}

} // namespace weft::detail
