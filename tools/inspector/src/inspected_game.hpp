#pragma once

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
#include <weft/host/edit.hpp>
#include <weft/input/input.hpp>
#include <weft/trees/thinkers.hpp>

namespace weft::inspector {

/// An entity or, with `agent`, one agent of that entity's group.
struct Pick {
    Entity entity;
    std::optional<AgentId> agent;

    friend bool operator==(const Pick&, const Pick&) = default;
};

/// The game that is inspected, and what the user has picked in it. Panels only read the services: all that changes the
/// run goes through `edit`, and so into its recording.
struct InspectedGame {
    /// Queues an edit of the run, which is applied before the next step or frame.
    void edit(const char* name, std::vector<NamedValue> values) const { context.queueEdit({name, std::move(values)}); }
    /// Whether the run accepts edits. A replay does not.
    [[nodiscard]] bool isEditable() const { return !context.isReplay(); }

    /// `Jack`, or `Starlings, agent 12`; empty for what has gone.
    [[nodiscard]] std::string nameOf(const Pick& pick) const;
    /// A value as a short text.
    [[nodiscard]] std::string textOf(const Value& value) const;
    /// The group that a pick is, or is an agent of; or null.
    [[nodiscard]] AgentGroup* groupOf(const Pick& pick) const;
    /// The id of the picked agent, whether or not that agent has an entity.
    [[nodiscard]] std::optional<AgentId> agentOf(const Pick& pick) const;

    Context& context;
    World& world;
    Assets& assets;
    Input& input;
    Sprites& sprites;
    Graphics& graphics;
    Collision& collision;
    Crowd& crowd;
    Thinkers& thinkers;

    Pick picked;
    /// The panel to show next, and a URN for the assets panel to look up.
    std::string requestedPanel;
    std::string requestedUrn;
};

} // namespace weft::inspector
