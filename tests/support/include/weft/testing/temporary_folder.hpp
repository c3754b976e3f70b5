#pragma once

#include <string>
#include <string_view>

namespace weft::testing {

/// A new, empty folder that is removed with all it holds.
class TemporaryFolder {
public:
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    /// The folder itself.
    [[nodiscard]] const std::string& path() const { return path_; }
    /// The full path of something in it.
    [[nodiscard]] std::string path(const std::string& name) const { return path_ + '/' + name; }
    /// Writes a file, and any folders above it.
    void write(const std::string& name, std::string_view bytes) const;
    /// A file's bytes.
    [[nodiscard]] std::string read(const std::string& name) const;

private:
    std::string path_;
};

} // namespace weft::testing
