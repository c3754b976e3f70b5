#pragma once

#include <string>
#include <string_view>

namespace weft::platform {

/// Appends `bytes` to `out` in another encoding, up to the first character that cannot be converted, and says whether
/// that was all of them. The encodings have iconv's names.
[[nodiscard]] bool transcode(std::string_view bytes, const std::string& from, const std::string& to, std::string& out);

} // namespace weft::platform
