#pragma once

#include <weft/collision/collision.hpp>
#include <weft/crowd/crowd.hpp>
#include <weft/graphics/graphics.hpp>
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
struct Subject {
    /// Queues an edit.
    void edit(std::string name, std::vector<NamedValue> values) const;
    /// Whether edits are taken, as they are not in a replay.
    [[nodiscard]] bool isEditable() const;

    /// `Jack`, or `Starlings, agent 12`; empty for what has gone.
    [[nodiscard]] std::string nameOf(const Pick& pick) const;
    /// A value in a few words.
    [[nodiscard]] std::string textOf(const Value& value) const;
    /// The group that a pick is, or is an agent of; or null.
    [[nodiscard]] AgentGroup* groupOf(const Pick& pick) const;
    /// The agent that a pick is, whether or not that has an entity.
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
    std::string wantedPanel;
    std::string wantedUrn;
};

} // namespace weft::inspector
