// A Python behaviour, as the world sees it.
#include "bindings.hpp"
#include "script_class.hpp"
#include "scripts.hpp"

namespace weft::script {
namespace {

class ScriptBehavior final : public Behavior {
public:
    ScriptBehavior(Scripts& host, const std::string& name, Entity entity) : host_(host) {
        host.run([&] {
            owner_ = Held(runtime("behavior", "RunningBehavior")(host.session(), name, entity));
            (*owner_).attr("create")();
        });
    }
    ~ScriptBehavior() override { host_.close(owner_); }

    void onStep(float seconds) override {
        if (revision_ != host_.handlerRevision) [[unlikely]] {
            findHandler();
        }
        if (!handler_) {
            return;
        }
        host_.holdTurn();
        // With a free place before the arguments, a bound method copies nothing.
        std::array<PyObject*, 2> arguments{nullptr, PyFloat_FromDouble(seconds)};
        PyObject* outer = host_.swapOwner((*owner_).ptr());
        PyObject* result =
            PyObject_Vectorcall((*handler_).ptr(), &arguments[1], 1U | PY_VECTORCALL_ARGUMENTS_OFFSET, nullptr);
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
        host_.holdTurn();
        revision_ = host_.handlerRevision;
        host_.run([this] {
            const py::object handler = (*owner_).attr("step_handler")();
            handler_ = handler.is_none() ? Held() : Held(handler);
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
    Held handler_;
    Held owner_;
};

} // namespace

void addScriptBehavior(Registry& registry, const ScriptClass& type) {
    const auto create = [name = type.ownName](Entity entity, std::span<Service* const> services) {
        return std::make_unique<ScriptBehavior>(static_cast<Scripts&>(*services.front()), name, entity);
    };
    registry.add(BehaviorType{type.ownName, {{std::string(Scripts::kName)}, create}});
}

} // namespace weft::script
