#include "script_class.hpp"

#include "script_file.hpp"
#include "values.hpp"

#include <weft/standard/script_engine.hpp>

#include <fmt/core.h>

namespace weft::script {
namespace {

Location locationOf(py::handle declared) {
    return {fromText(declared.attr("file")), declared.attr("line").cast<int>()};
}

ScriptClass::Field fieldFrom(py::handle declared) {
    ScriptClass::Field field{fromText(declared.attr("name")), fromText(declared.attr("role")),
                             typeNamed(fromText(declared.attr("type"))).value()};
    if (const py::object fallback = declared.attr("default"); !fallback.is_none()) {
        try {
            field.fallback = toValue(fallback, field.type, "the default of " + field.name);
        } catch (const py::builtin_exception& error) {
            throw Error(locationOf(declared), error.what());
        }
    }
    return field;
}

ScriptClass classFrom(py::handle declared) {
    ScriptClass type{.ownName = fromText(declared.attr("name")),
                     .base = fromText(declared.attr("base")),
                     .description = fromText(declared.attr("description"))};
    type.name = fromText(declared.attr("table")) + ' ' + type.ownName;
    for (const py::handle field : declared.attr("fields")) {
        type.fields.push_back(fieldFrom(field));
    }
    return type;
}

void addClass(Registry& registry, ScriptClass declared) {
    ScriptClass& type = registry.add(std::move(declared));
    if (type.base == "Behavior") {
        addScriptBehavior(registry, type);
    } else if (type.base == "CrowdModule") {
        addScriptModule(registry, type);
    } else {
        addScriptNode(registry, type);
    }
}

/// Throws what registering the class would, and registers nothing: `addPlugin` undoes an entry that throws.
void tryClass(Game& game, const std::string& plugin, const ScriptClass& type) {
    bool isAccepted = false;
    try {
        game.addPlugin(plugin, [&](Registry& registry) {
            addClass(registry, type);
            isAccepted = true;
            throw Error("this was a dry run");
        });
    } catch (const Error&) {
        if (!isAccepted) {
            throw;
        }
    }
}

/// Says whether the class is new.
bool declareClass(Game& game, py::handle declared, bool isDryRun, Diagnostics& diagnostics) {
    const ScriptClass type = classFrom(declared);
    const auto* known = game.registry().find<ScriptClass>(type.name);
    const std::string plugin = fmt::format("{}: {}", kScriptPlugin, type.name);
    if (known == nullptr && isDryRun) {
        tryClass(game, plugin, type);
    } else if (known == nullptr) {
        game.addPlugin(plugin, [&type](Registry& registry) { addClass(registry, type); });
    } else if (known->base != type.base || known->fields != type.fields) {
        diagnostics.warning(locationOf(declared),
                            fmt::format("the {} has another base, or other ports or attributes", type.name),
                            "that takes effect when the game starts again");
    }
    return known == nullptr;
}

} // namespace

bool declareClasses(Game& game, const py::object& catalog, Diagnostics& diagnostics, bool isDryRun) {
    reportFaults(catalog.attr("faults"), diagnostics);
    bool isAnyNew = false;
    for (const py::handle declared : catalog.attr("declarations").attr("values")()) {
        try {
            isAnyNew = declareClass(game, declared, isDryRun, diagnostics) || isAnyNew;
        } catch (...) {
            Diagnostic fault = currentError("").diagnostic();
            constexpr std::string_view kPreamble = " failed to register: ";
            if (const std::size_t at = fault.message.find(kPreamble); at != std::string::npos) {
                fault.message.erase(0, at + kPreamble.size());
            }
            diagnostics.error(fault.where.line > 0 ? fault.where : locationOf(declared), fault.message, fault.hint);
        }
    }
    return isAnyNew;
}

} // namespace weft::script
