// The classes of scripts, as descriptors beside those of C++. Scripts come and change while a game runs, so each
// class is registered as a linked-in plugin of its own, which stays when `weft_script` is unloaded.
#pragma once

#include "interpreter.hpp"

#include <weft/host/game.hpp>
#include <weft/trees/port.hpp>
#include <weft/world/checks.hpp>

#include <deque>

namespace weft::script {

/// A class that a script declares. It owns the texts and ports that the class's NodeType points to.
struct ScriptClass {
    static constexpr std::string_view kTable = "script class";

    /// A port or an attribute.
    struct Field {
        std::string name;
        /// `In`, `Optional`, `Out`, `InOut` or `PerAgent`.
        std::string role;
        ValueType type = ValueType::String;
        std::optional<Value> fallback;
        friend bool operator==(const Field&, const Field&) = default;
    };

    /// The registry table and the class's name, such as `behavior Jack`.
    std::string name;
    std::string ownName;
    /// The name of its base class in `weft`.
    std::string base;
    std::string description;
    std::vector<Field> fields;
    std::deque<std::string> fallbackTexts;
    std::vector<Port> ports;
};

/// Registers the classes of a Catalog that are new, and says whether there were any. Reports the catalog's faults. A
/// dry run reports the same, and leaves the registry as it was.
bool declareClasses(Game& game, const py::object& catalog, Diagnostics& diagnostics, bool isDryRun = false);

/// Checks a game's scripts against its other files, and adds the uses of scripts to the checker's ReferenceGraph.
void checkScripts(Game& game, Checker& checker);

/// Each adds the descriptor by which a service makes objects of a class.
void addScriptBehavior(Registry& registry, const ScriptClass& type);
void addScriptNode(Registry& registry, ScriptClass& type);
void addScriptModule(Registry& registry, const ScriptClass& type);

} // namespace weft::script
