// The entry of a plugin, and the stamp by which the host refuses one built for another ABI before any of it runs.
#pragma once

#include <weft/core/version.hpp>
#include <weft/host/context.hpp>
#include <weft/host/registry.hpp>

#include <version>

#define WEFT_TEXT_OF_(tokens) #tokens
#define WEFT_TEXT_OF(macro) WEFT_TEXT_OF_(macro)

#ifdef _LIBCPP_VERSION
#define WEFT_STANDARD_LIBRARY "libc++ (ABI " WEFT_TEXT_OF(_LIBCPP_ABI_VERSION) ")"
#elif _GLIBCXX_USE_CXX11_ABI
#define WEFT_STANDARD_LIBRARY "libstdc++ (C++11 ABI)"
#else
#define WEFT_STANDARD_LIBRARY "libstdc++ (old ABI)"
#endif

#ifdef _GLIBCXX_DEBUG
#define WEFT_LIBRARY_MODE "debug mode"
#else
#define WEFT_LIBRARY_MODE "normal mode"
#endif

/// All that a plugin and its host must agree on.
#define WEFT_ABI "Weft " WEFT_VERSION ", " WEFT_STANDARD_LIBRARY ", " WEFT_LIBRARY_MODE

/// The host finds a plugin's stamp by searching its file for this text, so it need not load the library.
#define WEFT_STAMP_PREFIX "\x01weft-plugin-abi="

#ifdef _WIN32
#define WEFT_PLUGIN_EXPORT extern "C" [[gnu::dllexport]]
#else
#define WEFT_PLUGIN_EXPORT extern "C" [[gnu::visibility("default")]]
#endif

/// Starts the one function of a plugin that the host calls: `WEFT_PLUGIN(registry) { registry.addService<...>(); }`.
/// It also stamps the library with WEFT_ABI.
// NOLINTBEGIN(*-parentheses, *-naming)
#define WEFT_PLUGIN(registry)                                                                                          \
    WEFT_PLUGIN_EXPORT const char weftPluginStamp[] = WEFT_STAMP_PREFIX WEFT_ABI;                                      \
    WEFT_PLUGIN_EXPORT void weftPluginEntry(::weft::Registry& registry)
// NOLINTEND(*-parentheses, *-naming)
