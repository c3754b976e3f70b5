// Adapts a Python tree node to the tree engine.
#include "bindings.hpp"
#include "script_class.hpp"
#include "scripts.hpp"

#include <weft/text/value_text.hpp>
#include <weft/trees/tree_node.hpp>

namespace weft::script {
namespace {

/// A Python node's access to the current tick. `tick` is null once that has ended.
struct TickHandle {
    const NodeTick* tick;
    const ScriptClass* type;

    const NodeTick* operator->() const {
        return tick != nullptr ? tick : throw Error("a node can use its children only while it is ticked or halted");
    }

    void write(const std::string& name, py::handle object) const {
        const ValueType wanted = std::ranges::find(type->fields, name, &ScriptClass::Field::name)->type;
        std::visit(
            [&]<class T>(const T& value) {
                if constexpr (!kIsAssoc<T>) {
                    (*this)->set(OutputPort<T>(name, ""), value);
                }
            },
            toValue(object, wanted, name));
    }
};

class ScriptNode {
public:
    /// This one C++ class serves every Python node class, so the initial state says which of those a node is.
    struct State {
        std::uint64_t typeKey = 0;
        /// The key of the node's Python object in `runs_`; 0 until the first tick.
        std::uint64_t run = 0;
    };

    explicit ScriptNode(Scripts& host) : host_(host) {}
    ScriptNode(const ScriptNode&) = delete;
    ScriptNode& operator=(const ScriptNode&) = delete;
    ~ScriptNode() {
        for (const auto& [run, owner] : runs_) {
            host_.close(owner);
        }
    }

    NodeStatus tick(NodeTick tick, State& state) {
        host_.holdScope();
        auto status = NodeStatus::Failure;
        // A guard, so that the node also ends when a port with no value throws.
        const Registration ending([&] {
            if (status != NodeStatus::Running) {
                end(state);
            }
        });
        withTick(tick, state, [&](const py::object& handle) {
            const py::dict inputs = inputsOf(tick);
            if (state.run == 0) {
                state.run = ++runCount_;
                runs_[state.run] =
                    ObjectRef(runtime("nodes", "RunningNode")(host_.session(), type_->ownName, tick.entity(), inputs));
                (*runs_[state.run]).attr("create")();
            }
            status = static_cast<NodeStatus>((*runs_[state.run]).attr("tick")(handle, inputs, outputs_).cast<int>());
        });
        return status;
    }

    void halt(NodeTick tick, State& state) {
        if (runs_.contains(state.run)) {
            withTick(tick, state, [&](const py::object& handle) { (*runs_[state.run]).attr("halt")(handle); });
            end(state);
        }
    }

private:
    void findType(std::uint64_t key) {
        const Registry& registry = host_.context.registry();
        const std::vector<std::string> names = registry.names<ScriptClass>();
        type_ = registry.find<ScriptClass>(*std::ranges::find(names, key, hashName));
        for (const Port& port : type_->ports) {
            if (port.direction != Port::Direction::Input) {
                outputs_.emplace_back(port.name);
            }
        }
    }

    void withTick(const NodeTick& tick, const State& state, const std::function<void(const py::object&)>& body) {
        if (type_ == nullptr) {
            findType(state.typeKey);
        }
        host_.run([&] {
            const py::object handle = py::cast(TickHandle{&tick, type_});
            const Registration expire([&kept = handle.cast<TickHandle&>()] { kept.tick = nullptr; });
            body(handle);
        });
    }

    [[nodiscard]] py::dict inputsOf(const NodeTick& tick) const {
        py::dict inputs;
        for (const Port& port : type_->ports) {
            if (port.direction != Port::Direction::Output) {
                const bool isAbsent = !port.isRequired && !port.fallback && !tick.has(port);
                inputs[toText(port.name)] =
                    isAbsent ? py::none() : toPython(tick.get(InputPort<Value>(port.name, ""), *port.type));
            }
        }
        return inputs;
    }

    void end(State& state) {
        if (const auto ended = runs_.extract(std::exchange(state.run, 0))) {
            host_.close(ended.mapped());
        }
    }

    Scripts& host_;
    const ScriptClass* type_ = nullptr;
    std::vector<std::string> outputs_;
    std::map<std::uint64_t, ObjectRef> runs_;
    std::uint64_t runCount_ = 0;
};

Port portOf(const ScriptClass::Field& field, std::deque<std::string>& texts) {
    Port port{.name = field.name, .type = field.type};
    if (field.role == "Out") {
        port.direction = Port::Direction::Output;
    } else if (field.role == "InOut") {
        port.direction = Port::Direction::InOut;
        port.isRequired = true;
    } else if (field.fallback) {
        port.fallback = texts.emplace_back(formatValue(*field.fallback));
    } else {
        port.isRequired = field.role != "Optional";
    }
    return port;
}

} // namespace

void addScriptNode(Registry& registry, ScriptClass& type) {
    for (const ScriptClass::Field& field : type.fields) {
        type.ports.push_back(portOf(field, type.fallbackTexts));
    }
    const std::map<std::string, NodeKind> kinds{{"ActionNode", NodeKind::Action},
                                                {"ConditionNode", NodeKind::Condition},
                                                {"DecoratorNode", NodeKind::Decorator},
                                                {"ControlNode", NodeKind::Control}};
    const ScriptNode::State fresh{hashName(type.name)};
    const auto bytes = std::as_bytes(std::span(&fresh, 1));
    detail::addNodeType(registry, {.name = type.ownName,
                                   .description = type.description,
                                   .kind = kinds.at(type.base),
                                   .ports = type.ports,
                                   .needs = {std::string(Scripts::kName)},
                                   .create = detail::createNode<ScriptNode, Scripts>,
                                   .run = detail::runNode<ScriptNode>,
                                   .halt = detail::haltNode<ScriptNode>,
                                   .freshState = {bytes.begin(), bytes.end()}});
}

void bindTick(py::module_& native) {
    py::class_<TickHandle>(native, "Tick")
        .def("write", &TickHandle::write)
        .def("child_count", [](const TickHandle& self) { return self->childCount(); })
        .def("tick_child",
             [](const TickHandle& self, std::size_t child) { return static_cast<int>(self->tickChild(child)); })
        .def("halt_child", [](const TickHandle& self, std::size_t child) { self->haltChild(child); });
}

} // namespace weft::script
