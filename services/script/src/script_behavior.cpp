// Adapts a Python behaviour to the world's Behavior.
#include "bindings.hpp"
#include "script_class.hpp"
#include "scripts.hpp"

namespace weft::script {
namespace {

/// The address of the pointer to an object's attributes, or null if that is unknown. Python 3.11 keeps the pointer four
/// words before the object, which is often in another cache line.
const void* const* attributesOf([[maybe_unused]] PyObject* object) {
#if PY_MINOR_VERSION == 11
    if (PyType_HasFeature(Py_TYPE(object), Py_TPFLAGS_MANAGED_DICT) != 0) {
        return reinterpret_cast<void**>(object) - 4;
    }
#endif
    return nullptr;
}

class ScriptBehavior final : public Behavior {
public:
    ScriptBehavior(Scripts& host, const std::string& name, Entity entity) : host_(host) {
        host.run([&] {
            owner_ = ObjectRef(runtime("behavior", "RunningBehavior")(host.session(), name, entity));
            (*owner_).attr("create")();
        });
    }
    ~ScriptBehavior() override { host_.close(owner_); }

    void onStep(float seconds) override {
        if (revision_ != host_.handlerRevision) [[unlikely]] {
            findHandler();
        }
        if (function_ == nullptr) {
            return;
        }
        host_.holdScope();
        host_.prefetcher.visit({this, &owner_, self_, toAttributes_, attributes_, entity_});
        const std::array<PyObject*, 2> arguments{self_, PyFloat_FromDouble(seconds)};
        const std::span given = std::span(arguments).last(self_ != nullptr ? 2 : 1);
        PyObject* outer = host_.swapOwner((*owner_).ptr());
        PyObject* result = PyObject_Vectorcall(function_, given.data(), given.size(), nullptr);
        host_.swapOwner(outer);
        Py_XDECREF(arguments[1]);
        if (result != Py_None) [[unlikely]] {
            finishStep(result);
        }
        Py_XDECREF(result);
    }

    void onEvent(const EntityEvent& event) override {
        host_.run([&] {
            (*owner_).attr("deliver")(record("Event", py::dict("name"_a = toText(event.name), "sender"_a = event.sender,
                                                               "values"_a = toPython(event.values))));
        });
    }

    void onDestroy() override {
        host_.run([this] { (*owner_).attr("finish")(); });
    }

private:
    void findHandler() {
        host_.holdScope();
        revision_ = host_.handlerRevision;
        host_.run([this] {
            const py::object handler = (*owner_).attr("step_handler")();
            handler_ = handler.is_none() ? ObjectRef() : ObjectRef(handler);
            // A bound method is one more object to fetch in each step, so it is taken apart.
            const bool isBound = PyMethod_Check(handler.ptr());
            function_ = isBound ? PyMethod_GET_FUNCTION(handler.ptr()) : (*handler_).ptr();
            self_ = isBound ? PyMethod_GET_SELF(handler.ptr()) : nullptr;
            toAttributes_ = isBound ? attributesOf(self_) : nullptr;
            attributes_ = toAttributes_ != nullptr ? *toAttributes_ : nullptr;
            entity_ = py::object((*owner_).attr("entity")).ptr();
        });
    }

    void finishStep(PyObject* result) {
        if (result != nullptr) {
            host_.run([&] { (*owner_).attr("check_step_result")(py::handle(result)); });
            return;
        }
        const py::error_already_set error;
        if (error.trace()) {
            PyException_SetTraceback(error.value().ptr(), error.trace().ptr());
        }
        host_.run([&] { (*owner_).attr("fail")(error.value()); });
    }

    Scripts& host_;
    std::uint64_t revision_ = 0;
    /// The function and the `self` of `handler_`, which keeps them alive.
    PyObject* function_ = nullptr;
    PyObject* self_ = nullptr;
    /// Addresses for the StepPrefetcher. They are never dereferenced in a step.
    const void* const* toAttributes_ = nullptr;
    const void* attributes_ = nullptr;
    const void* entity_ = nullptr;
    ObjectRef owner_;
    ObjectRef handler_;
};

} // namespace

void addScriptBehavior(Registry& registry, const ScriptClass& type) {
    const auto create = [name = type.ownName](Entity entity, std::span<Service* const> services) {
        return std::make_unique<ScriptBehavior>(static_cast<Scripts&>(*services.front()), name, entity);
    };
    registry.add(BehaviorType{type.ownName, {{std::string(Scripts::kName)}, create}});
}

} // namespace weft::script
