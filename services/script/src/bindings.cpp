#include "bindings.hpp"

#include "scripts.hpp"

namespace weft::script {

void bindAll(py::module_& weft, py::module_& native) {
    bindErrors(weft);
    bindVectors(weft);
    bindEntityType(weft);
    bindEntityMethods(weft.attr("Entity"));
    bindEntityEvents(weft.attr("Entity"));
    bindWorld(weft);
    bindAgents(weft, native);
    bindMath(weft.def_submodule("math"));
    bindBus(weft.def_submodule("bus"), native);
    bindInput(weft.def_submodule("input"));
    bindCollision(weft.def_submodule("collision"));
    bindGraphics(weft);
    bindEffects(weft);
    bindTiles(weft.def_submodule("tiles"));
    bindNavigation(weft.def_submodule("navigation"));
    bindFiles(weft);
    bindTick(native);

    native.def("session", [] { return py::reinterpret_borrow<py::object>(Scripts::running().session()); });
    native.def("owner", [] { return Scripts::running().owner(); });
    native.def("swap_owner", [](py::handle owner) {
        return py::reinterpret_borrow<py::object>(Scripts::running().swapOwner(owner.ptr()));
    });
    native.def("release", [](std::uint64_t registration) { Scripts::running().release(registration); });
    native.def("invalidate_step_handlers", [] { ++Scripts::running().handlerRevision; });
    native.def("report", [](py::handle file, int line, py::handle message, py::handle hint, bool isError) {
        runningContext().diagnostics().report(
            {isError ? Severity::Error : Severity::Warning, {fromText(file), line}, fromText(message), fromText(hint)});
    });
}

} // namespace weft::script
