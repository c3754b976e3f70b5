#include "script_file.hpp"

#include "bindings.hpp"

#include <weft/core/names.hpp>
#include <weft/standard/script_engine.hpp>

#include <fmt/core.h>

#include <algorithm>

namespace weft::script {
namespace {

/// The encoding that a comment in the first two lines declares, as in `# coding: cp1251`. It matters only where the
/// bytes are not Unicode.
std::string declaredEncoding(std::string_view bytes) {
    std::string_view head = bytes.substr(0, 400);
    for (int line = 0; line < 2; ++line) {
        const std::string_view comment = trim(takeLine(head));
        const std::size_t key = std::min(comment.find("coding:"), comment.find("coding="));
        const auto words = split(key != std::string_view::npos ? comment.substr(key) : "", " \t\r:=;");
        if (comment.starts_with('#') && words.size() > 1) {
            std::string name = foldCase(words[1]);
            std::ranges::replace(name, '_', '-');
            // Windows editors save as 1252 whatever the comment says, and Latin-1 is 1252 in practice.
            return name.starts_with("utf") || name == "latin-1" || name == "iso-8859-1" ? "WINDOWS-1252" : name;
        }
    }
    return "WINDOWS-1252";
}

std::optional<std::string> decodeScript(const Source& source, Diagnostics& diagnostics) {
    // Python's syntax tree takes a few hundred times the room of its text.
    if (constexpr std::size_t kMaxBytes = std::size_t{2} << 20U; source.bytes.size() > kMaxBytes) {
        diagnostics.error({source.file}, fmt::format("this script is larger than the limit of {} MB", kMaxBytes >> 20U),
                          "keep data in a file of its own");
        return std::nullopt;
    }
    return decodeText(source, diagnostics, declaredEncoding(source.bytes));
}

std::string salvagedText(const AssetInfo& asset) {
    // Its load says why it cannot be read.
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
    ScriptFile file{std::move(*text)};
    for (const py::handle name : outline.attr("classes")) {
        file.classes.push_back(fromText(name));
    }
    for (const py::handle name : outline.attr("imports")) {
        file.imports.push_back(fromText(name));
    }
    for (const py::handle use : outline.attr("urns")("of_many"_a = false)) {
        file.urns.push_back({fromText(use[py::int_(0)]), {source.file, use[py::int_(1)].cast<int>()}});
    }
    return file;
}

void ScriptFile::describe(StateVisitor& visitor) const {
    const auto showNames = [&visitor](std::string_view key, const std::vector<std::string>& names) {
        visitor.list(key,
                     [&] { std::ranges::for_each(names, [&](const std::string& name) { visitor.field({}, name); }); });
    };
    visitor.object("counts", [&] {
        visitor.field("classes", classes.size());
        visitor.field("imports", imports.size());
    });
    showNames("classes", classes);
    showNames("imports", imports);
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
        } catch (const Error&) {
            file.reset();
        }
        return file ? &*file : nullptr;
    });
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
