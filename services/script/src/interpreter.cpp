#include "interpreter.hpp"

#include "bindings.hpp"
#include "runtime_files.hpp"

#include <weft/core/files.hpp>
#include <weft/core/registration.hpp>
#include <weft/platform/shared_library.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

/// The home folder of the Python library that an exported game carries. Empty if the system's Python is used.
std::string carriedHome() {
    for (const std::string& folder :
         {programFolder(), folderOf(realPath(platform::libraryAt(runtimeFiles().data())))}) {
        std::string home = fmt::format("{}/{}", folder, kCarriedHome);
        if (isFile(fmt::format("{}/lib/python{}.{}/os.py", home, PY_MAJOR_VERSION, PY_MINOR_VERSION))) {
            return home;
        }
    }
    return {};
}

void requireSuccess(const PyStatus& status) {
    if (PyStatus_Exception(status) != 0) {
        throw Error(fmt::format("Python cannot start: {}", status.err_msg != nullptr ? status.err_msg : "it exited"),
                    fmt::format("is the standard library of Python {}.{} there?", PY_MAJOR_VERSION, PY_MINOR_VERSION));
    }
}

void initializePython() {
    PyPreConfig early;
    PyPreConfig_InitIsolatedConfig(&early);
    early.utf8_mode = 1;
    requireSuccess(Py_PreInitialize(&early));

    // Isolated, so that no variable of the player's changes a run. That also ignores PYTHONHASHSEED.
    PyConfig config;
    PyConfig_InitIsolatedConfig(&config);
    const Registration clear([&config] { PyConfig_Clear(&config); });
    config.use_hash_seed = 1;
    config.hash_seed = 0;
    config.write_bytecode = 0;
    config.buffered_stdio = 0;
    // With a bare name, the standard library would be that of whichever python3 is first on the PATH.
    const std::string home = carriedHome();
    const std::string program = home.empty() ? WEFT_PYTHON_PROGRAM : home + "/bin/python3";
    requireSuccess(PyConfig_SetBytesString(&config, &config.program_name, program.c_str()));
    if (!home.empty()) {
        requireSuccess(PyConfig_SetBytesString(&config, &config.platlibdir, "lib"));
        // Not `home`, which Python would split at a colon.
        requireSuccess(PyConfig_SetBytesString(&config, &config.prefix, home.c_str()));
        requireSuccess(PyConfig_SetBytesString(&config, &config.exec_prefix, home.c_str()));
    }
    requireSuccess(Py_InitializeFromConfig(&config));
    PyEval_SaveThread();
}

py::module_ addModule(const std::string& name) {
    auto module = py::reinterpret_borrow<py::module_>(PyImport_AddModule(name.c_str()));
    module.attr("__spec__") = py::module_::import("importlib.machinery").attr("ModuleSpec")(name, py::none());
    return module;
}

void addModules() {
    py::module_ weft = addModule("weft");
    const py::module_ package = addModule("weft_runtime");
    py::module_ native = addModule("weft_runtime.native");
    weft.attr("__path__") = py::list();
    package.attr("__path__") = py::list();
    bindAll(weft, native);
    const py::dict sources;
    for (const EmbeddedFile& file : runtimeFiles()) {
        sources[toText("weft_runtime." + stemOf(std::string(file.name)))] = toText(file.bytes);
    }
    const py::object initializer = sources.attr("pop")("weft_runtime.__init__");
    py::module_::import("builtins").attr("exec")(initializer, package.attr("__dict__"));
    package.attr("import_all")(sources);
}

/// Starts the interpreter and loads `weft`. Gives the error if that fails.
std::optional<Error> startPython() try {
    // Extension modules, such as NumPy's, expect Python's symbols to be global, and a plugin is loaded locally.
    platform::pinLibraryAt(reinterpret_cast<const void*>(&Py_IsInitialized));
    if (Py_IsInitialized() == 0) {
        initializePython();
    }
    const Registration unlock([state = PyGILState_Ensure()] { PyGILState_Release(state); });
    try {
        addModules();
    } catch (const py::error_already_set& error) {
        return Error(fmt::format("Python cannot start: {}", error.what()));
    }
    return std::nullopt;
} catch (const Error& error) {
    return error;
}

PyGILState_STATE lockPython() {
    static const std::optional<Error> kFailure = startPython();
    if (kFailure) {
        throw Error(*kFailure);
    }
    return PyGILState_Ensure();
}

} // namespace

PythonLock::PythonLock() : state_(lockPython()) {}

ObjectRef::ObjectRef(py::object object)
    : object_(object.release().ptr(), [](PyObject* held) {
          const PythonLock lock;
          Py_XDECREF(held);
      }) {}

py::object runtime(const char* module, const char* name) {
    const auto modules = py::reinterpret_borrow<py::dict>(PyImport_GetModuleDict());
    return modules[py::str(std::string("weft_runtime.") + module)].attr(name);
}

Location callingLine() {
    const py::handle frame(reinterpret_cast<PyObject*>(PyEval_GetFrame()));
    return frame ? Location{fromText(frame.attr("f_code").attr("co_filename")), frame.attr("f_lineno").cast<int>()}
                 : Location();
}

py::str toText(std::string_view bytes) {
    return py::reinterpret_steal<py::str>(PyUnicode_DecodeUTF8(bytes.data(), std::ssize(bytes), "surrogateescape"));
}

std::string fromText(py::handle text) {
    PyObject* bytes = PyUnicode_AsEncodedString(text.ptr(), "utf-8", "surrogateescape");
    if (bytes == nullptr) {
        PyErr_Clear();
        return text.attr("encode")("utf-8", "backslashreplace").cast<std::string>();
    }
    return py::reinterpret_steal<py::bytes>(bytes);
}

} // namespace weft::script
