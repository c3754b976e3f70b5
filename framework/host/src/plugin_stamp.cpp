#include "plugin_stamp.hpp"

#include <weft/core/diagnostics.hpp>
#include <weft/core/utf8.hpp>
#include <weft/host/plugin.hpp>
#include <weft/platform/shared_library.hpp>

#include <fmt/core.h>

namespace weft::detail {

void checkPluginFile(std::string_view bytes, const std::string& path) {
    static constexpr std::string_view kPrefix = WEFT_STAMP_PREFIX;
    const auto refusal = [&path](std::string_view found, const std::string& hint) {
        return Error(
            {path}, fmt::format("refused as a plugin: expected one built for \"{}\", found {}", WEFT_ABI, found), hint);
    };
    switch (platform::faultOfLibrary(bytes)) {
    case platform::LibraryFault::NoLibrary:
        throw refusal("a file that is no shared library", "");
    case platform::LibraryFault::OtherProcessor:
        throw refusal("a library for another kind of processor", "rebuild it on this machine");
    case platform::LibraryFault::CutShort:
        throw refusal("a library that is cut short", "let its build finish");
    case platform::LibraryFault::None:
        break;
    }
    const std::size_t start = bytes.find(kPrefix);
    const std::string_view rest = start == std::string_view::npos ? "" : bytes.substr(start + kPrefix.size());
    const std::string_view stamp = rest.substr(0, rest.find('\0'));
    if (stamp.empty()) {
        throw refusal("a library that is no Weft plugin, or is one of Weft 0.1",
                      "rebuild it against this Weft, with WEFT_PLUGIN(registry) { ... } in one file");
    }
    if (stamp != WEFT_ABI) {
        throw refusal(fmt::format("one built for \"{}\"", excerpt(stamp, 200)), "rebuild it against this Weft");
    }
}

} // namespace weft::detail
