#pragma once

#include "tree_program.hpp"
#include "tree_source.hpp"

namespace weft::detail {

/// One tree that thinkers use, in its last good version.
struct SharedTree {
    TreeSource source;
    /// Null until it has compiled, and while a plugin that it needs is away.
    std::unique_ptr<TreeProgram> program;
    /// The plugins' nodes and trees that `program` uses. A compilation that fails leaves this as it was.
    TreeNeeds programNeeds;
    /// Whether it is to be compiled again once plugins give all that it needs.
    bool awaitsPlugins = false;
    bool hasFailed = false;
    /// Whether a thinker has ever been given it.
    bool wasUsed = false;
};

/// The trees of a running game, each compiled once, and the objects of their node types.
class TreeLibrary {
public:
    /// Called to halt every instance of a tree's program, and to start them again on the next, if there is one.
    using SwapProgram = std::function<void(SharedTree&, std::unique_ptr<TreeProgram>)>;

    TreeLibrary(World& world, Assets& assets, SwapProgram swapProgram);

    /// The tree that a Thinker names, compiled at its first use.
    [[nodiscard]] SharedTree& open(const std::string& urn, const std::string& id, Entity thinker);
    /// Compiles again the trees whose files or plugins have changed.
    void refresh();
    /// Just after plugins were reloaded, compiles the trees that wait, so that a node that cannot start fails the
    /// reload and one that is gone is reported.
    void compileAfterReload();
    /// Drops the programs and objects that need what is leaving.
    void drop(const Departure& leaving, bool dropsAll);

private:
    void compile(SharedTree& tree);
    [[nodiscard]] void* objectOf(const TreeNodeType& type);
    [[nodiscard]] bool isAvailable(const TreeNeeds& needs) const;

    World& world_;
    Assets& assets_;
    SwapProgram swapProgram_;
    std::map<std::string, std::shared_ptr<void>> objects_;
    std::map<std::pair<std::string, std::string>, SharedTree> trees_;
    bool hasWebChanged_ = false;
    bool isReloadDue_ = false;
    Subscription onWebChanged_;
};

} // namespace weft::detail
