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

/// Starts the one function of a plugin that the host calls: `WEFT_PLUGIN(registry) { registry.addService<...>(); }`.
/// It also writes WEFT_ABI into an ELF note, which can be read without loading the library.
#define WEFT_PLUGIN(registry)                                                                                          \
    asm(".pushsection .note.weft,\"a\",%note\n"                                                                        \
        ".balign 4\n"                                                                                                  \
        ".long 5, 2f - 1f, 0x57454654\n"                                                                               \
        ".asciz \"Weft\"\n"                                                                                            \
        ".balign 4\n"                                                                                                  \
        "1: .ascii \"" WEFT_ABI "\"\n"                                                                                 \
        "2: .balign 4\n"                                                                                               \
        ".popsection");                                                                                                \
    extern "C" [[gnu::visibility("default")]] void weftPluginEntry(::weft::Registry& registry) // NOLINT(*-parentheses)
