#pragma once

#include <cstdio>
#include <cstdlib>

namespace weft::testing {

/// Adds a word to the file that `WEFT_TEST_WITNESS` names. It uses only C, which is the same under every C++ ABI.
inline void testify(const char* word) {
    const char* path = std::getenv("WEFT_TEST_WITNESS"); // NOLINT(concurrency-mt-unsafe): the tests have one thread
    if (std::FILE* file = path != nullptr ? std::fopen(path, "a") : nullptr) {
        static_cast<void>(std::fprintf(file, "%s ", word));
        static_cast<void>(std::fclose(file));
    }
}

/// As a static object, tells when its library's code first runs and when the library is closed.
struct LibraryWitness {
    LibraryWitness() { testify("opened"); }
    LibraryWitness(const LibraryWitness&) = delete;
    LibraryWitness& operator=(const LibraryWitness&) = delete;
    ~LibraryWitness() { testify("closed"); }
};

} // namespace weft::testing
