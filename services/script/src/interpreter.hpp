// The process's one interpreter. CPython cannot be restarted safely, so it starts at its first use and never ends, and
// this library is never unloaded. What belongs to one host is in Scripts.
#pragma once

#include <weft/core/diagnostics.hpp>

#include <pybind11/pybind11.h>
#include <pybind11/stl.h>

#include <memory>

namespace weft::script {

namespace py = pybind11;

/// The folder beside Weft's libraries in which an exported game has its standard library.
inline constexpr std::string_view kCarriedHome = "python";

/// Holds Python's global lock, on any thread. The first one starts the interpreter, and throws if that fails.
class PythonLock {
public:
    PythonLock();
    PythonLock(const PythonLock&) = delete;
    PythonLock& operator=(const PythonLock&) = delete;
    ~PythonLock() { PyGILState_Release(state_); }

private:
    PyGILState_STATE state_;
};

/// A counted reference to a Python object that can be copied and destroyed without holding Python's lock.
class ObjectRef {
public:
    ObjectRef() = default;
    explicit ObjectRef(py::object object);

    py::handle operator*() const { return object_.get(); }
    explicit operator bool() const { return object_ != nullptr; }

private:
    std::shared_ptr<PyObject> object_;
};

/// A class or a function of the runtime's Python half: `runtime("session", "Session")`.
[[nodiscard]] py::object runtime(const char* module, const char* name);

/// The line of the script that is calling, for messages.
[[nodiscard]] Location callingLine();

/// Convert between bytes and `str` with no loss, even for bytes that are not UTF-8, as in some paths.
[[nodiscard]] py::str toText(std::string_view bytes);
[[nodiscard]] std::string fromText(py::handle text);

} // namespace weft::script
