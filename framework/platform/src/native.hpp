// What the portable sources need from those in posix/ or windows/, besides the public functions that are defined there.
#pragma once

#include <string>
#include <system_error>

namespace weft::platform {

/// The system's own code for one of libuv's.
[[nodiscard]] std::error_code errorFromLibuv(int code);

/// A new descriptor for the standard stream that `path` names, where the system has no such path; else negative.
[[nodiscard]] int openStandardStream(const std::string& path);

/// Why the last load of a library failed. `reported` is what Boost.DLL said.
[[nodiscard]] std::string loadFailure(const std::error_code& reported);

} // namespace weft::platform
