#include "runtime_files.hpp"

#include <kScriptRuntime.inc>

namespace weft::script {

std::span<const EmbeddedFile> runtimeFiles() {
    return kScriptRuntime;
}

} // namespace weft::script
