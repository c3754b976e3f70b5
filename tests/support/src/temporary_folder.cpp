#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/testing/temporary_folder.hpp>

#include <cstdlib>
#include <filesystem>

namespace weft::testing {

TemporaryFolder::TemporaryFolder() : path_(std::filesystem::temp_directory_path() / "weft-test-XXXXXX") {
    if (mkdtemp(path_.data()) == nullptr) {
        throw Error({path_}, "cannot make a temporary folder");
    }
    path_ = realPath(path_);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

void TemporaryFolder::write(const std::string& name, std::string_view bytes) const {
    writeFile(path(name), bytes);
}

std::string TemporaryFolder::read(const std::string& name) const {
    return readFile(path(name));
}

} // namespace weft::testing
