#pragma once

#include <string>
#include <string_view>

namespace weft::detail {

/// Throws unless `bytes` are a whole shared library for this processor, stamped with this host's ABI. It reads only the
/// bytes: loading would run the library's static constructors, and crash if the file were cut short.
void checkPluginFile(std::string_view bytes, const std::string& path);

} // namespace weft::detail
