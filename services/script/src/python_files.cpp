#include "python_files.hpp"

#include "script_file.hpp"

namespace weft::script {

std::vector<RuntimeFile> pythonFiles(const AssetWeb& web, const std::vector<std::string>& packages) {
    const PythonLock lock;
    std::vector<RuntimeFile> files;
    try {
        for (const py::handle file : runtime("shipping", "carried_files")(quietCatalogOf(web), packages)) {
            const py::object code = file.attr("code");
            files.push_back({std::string(kCarriedHome) + '/' + fromText(file.attr("name")),
                             fromText(file.attr("source")),
                             code.is_none() ? std::nullopt : std::optional(code.cast<std::string>())});
        }
    } catch (const py::error_already_set& error) {
        throw Error(fromText(py::str(error.value())));
    }
    return files;
}

} // namespace weft::script
