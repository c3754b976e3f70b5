#include "script_file.hpp"

#include "bindings.hpp"

#include <weft/standard/script_engine.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

std::optional<std::string> decodeScript(const Source& source, Diagnostics& diagnostics) {
    // Python's syntax tree takes a few hundred times the room of its text.
    if (constexpr std::size_t kMaxBytes = std::size_t{2} << 20U; source.bytes.size() > kMaxBytes) {
        diagnostics.error({source.file}, fmt::format("this script is larger than the limit of {} MB", kMaxBytes >> 20U),
                          "keep data in a file of its own");
        return std::nullopt;
    }
    const PythonLock lock;
    const py::bytes bytes(source.bytes.data(), source.bytes.size());
    return decodeText(source, diagnostics, fromText(runtime("source", "declared_encoding")(bytes)));
}

std::string salvagedText(const AssetInfo& asset) {
    // Loading the asset has reported why it cannot be read.
    Diagnostics ignored;
    try {
        return decodeScript({asset.read(), asset.file()}, ignored).value_or("");
    } catch (const Error&) {
        return {};
    }
}

} // namespace

std::optional<ScriptFile> ScriptFile::load(const Source& source, Diagnostics& diagnostics) {
    std::optional<std::string> text = decodeScript(source, diagnostics);
    if (!text) {
        return std::nullopt;
    }
    const PythonLock lock;
    if (const py::object fault = runtime("source", "syntax_fault")(toText(*text), toText(source.file));
        !fault.is_none()) {
        reportFaults(py::make_tuple(fault), diagnostics);
        return std::nullopt;
    }
    const py::object outline = runtime("source", "outline_of")(toText(*text), toText(source.file));
    const auto keysOf = [&outline](const char* name) {
        return py::list(outline.attr(name)).cast<std::vector<std::string>>();
    };
    return ScriptFile{std::move(*text), keysOf("classes"), keysOf("imports"),
                      referencesFrom(outline.attr("urns")("of_many"_a = false), source.file)};
}

void ScriptFile::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("classes", classes.size());
        visitor.field("imports", imports.size());
    });
    detail::showValueList(visitor, "classes", classes);
    detail::showValueList(visitor, "imports", imports);
}

py::object catalogOf(const AssetWeb& web, const ScriptLoader& load) {
    py::list sources;
    for (const AssetInfo* asset : scriptsIn(web)) {
        const ScriptFile* file = load(*asset);
        sources.append(py::make_tuple(toText(asset->name), toText(asset->file()),
                                      toText(file != nullptr ? file->text : salvagedText(*asset)), file != nullptr));
    }
    return runtime("declarations", "Catalog")(sources);
}

py::object quietCatalogOf(const AssetWeb& web) {
    Diagnostics ignored;
    std::optional<ScriptFile> file;
    return catalogOf(web, [&](const AssetInfo& asset) -> const ScriptFile* {
        try {
            file = ScriptFile::load({asset.read(), asset.file()}, ignored);
            return file ? &*file : nullptr;
        } catch (const Error&) {
            return nullptr;
        }
    });
}

std::vector<AssetReference> referencesFrom(const py::object& pairs, const std::string& file) {
    std::vector<AssetReference> references;
    for (const py::handle pair : pairs) {
        references.push_back({fromText(pair[py::int_(0)]), {file, pair[py::int_(1)].cast<int>()}});
    }
    return references;
}

void reportFaults(const py::object& faults, Diagnostics& diagnostics) {
    for (const py::handle fault : faults) {
        diagnostics.report({fault.attr("is_error").cast<bool>() ? Severity::Error : Severity::Warning,
                            {fromText(fault.attr("file")), fault.attr("line").cast<int>()},
                            fromText(fault.attr("message")),
                            fromText(fault.attr("hint"))});
    }
}

} // namespace weft::script
