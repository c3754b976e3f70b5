#include <weft/core/diagnostics.hpp>
#include <weft/core/files.hpp>
#include <weft/core/replacing.hpp>
#include <weft/platform/files.hpp>

#include <fmt/core.h>

#include <array>

namespace weft {

void requireWritable(const std::string& path) {
    const platform::FileStatus status = platform::statusOf(path);
    if (!status.exists()) {
        if (platform::linkStatusOf(path).exists()) {
            throw Error({path}, "this link leads nowhere, so nothing is written", "repair it, or remove it");
        }
        return;
    }
    if (status.kind == platform::FileKind::Other) {
        throw Error({path}, "this is a disk or a socket, so it is not replaced", "name a file");
    }
    static constexpr unsigned kOwnerWrites = 0200;
    if (platform::isWriteDenied(path) || (status.mode & kOwnerWrites) == 0) {
        throw Error({path}, "this is read-only, so it is not replaced", "make it writable first, as with chmod u+w");
    }
}

void requireReplaceable(const std::string& path, const OutputKind& kind) {
    if (isStream(path)) {
        return;
    }
    bool hasContent = isFile(path) && platform::statusOf(path).size > 0;
    if (isFolder(path) && platform::forEachEntry(path, [&hasContent](const auto& /*entry*/) { hasContent = true; })) {
        hasContent = true;
    }
    if (hasContent && !kind.recognises(path)) {
        throw Error({path}, fmt::format("this exists and is no {}, so it is not replaced", kind.name),
                    "choose another name, or remove it first");
    }
    requireWritable(path);
}

std::string headOfFile(const std::string& path) {
    std::array<char, 512> head{};
    return isFile(path) ? std::string(platform::File(path, platform::File::Mode::Read).read(head)) : "";
}

} // namespace weft
