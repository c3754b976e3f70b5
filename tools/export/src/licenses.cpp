#include "licenses.hpp"

#include <weft/core/files.hpp>
#include <weft/text/encoding.hpp>

#include <unordered_set>

namespace weft::detail {
namespace {

void addNotice(const ExportFolder& folder, const std::string& package) {
    const std::string file = "/usr/share/doc/" + package + "/copyright";
    if (!isFile(file)) {
        return;
    }
    const std::string notice = readFile(file);
    folder.write("share/licenses/" + package + ".txt", notice);
    // A notice only points to the text of a common licence.
    const std::string common = "/usr/share/common-licenses/";
    for (const std::string& name : listFolder(common)) {
        if (notice.find(common + name) != std::string::npos) {
            folder.write("share/licenses/common-licenses/" + name, readFile(common + name));
        }
    }
}

} // namespace

void addLicenses(const ExportFolder& folder, const std::vector<std::string>& files) {
    const std::string lists = "/var/lib/dpkg/info/";
    const std::unordered_set<std::string_view> wanted(files.begin(), files.end());
    for (const std::string& name : listFolder(lists)) {
        if (!name.ends_with(".list") || !isFile(lists + name)) {
            continue;
        }
        const std::string owned = readFile(lists + name);
        bool isOwner = false;
        for (std::string_view rest = owned; !rest.empty() && !isOwner;) {
            // A package may list under /lib what lies in /usr/lib.
            const std::string_view line = takeLine(rest);
            isOwner =
                wanted.contains(line) || (line.starts_with("/lib/") && wanted.contains("/usr" + std::string(line)));
        }
        if (isOwner) {
            addNotice(folder, stemOf(name).substr(0, name.find(':')));
        }
    }
}

} // namespace weft::detail
