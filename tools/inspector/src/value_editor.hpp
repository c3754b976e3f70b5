#pragma once

#include "entity_list.hpp"
#include "inspected_game.hpp"

namespace weft::inspector {

/// The ends of a slider. A value that is typed may lie beyond them.
struct SliderRange {
    float min = 0;
    float max = 1;
};

/// Draws the widget for any Value, as wide as there is room. A drag gives values as it goes, but typing gives one only
/// when it ends, so that the game never sees half a number.
class ValueEditor {
public:
    explicit ValueEditor(InspectedGame& game) : game_(game), entities_(game.world) {}

    /// Gives the new value, if the user made one. With a range, a number gets a slider. The caller pushes an ImGui id.
    [[nodiscard]] std::optional<Value> draw(const Value& value, std::optional<SliderRange> range = std::nullopt);

private:
    /// The value in a field that is being typed in, and the last frame that drew the field.
    struct Draft {
        ImGuiID id = 0;
        int frame = 0;
        Value value;
    };

    [[nodiscard]] std::optional<Value> drawTyped(const Value& value, std::optional<SliderRange> range);
    [[nodiscard]] std::optional<Value> drawReference(Entity entity);
    [[nodiscard]] std::optional<Value> drawAsset(const AssetId& asset);
    template <class T>
    [[nodiscard]] std::optional<Value> drawEntries(const Assoc<T>& entries);
    template <class T>
    [[nodiscard]] std::optional<T> drawEntry(const T& value);

    InspectedGame& game_;
    EntityList entities_;
    /// There can be two, since a click on one field ends the typing in another in the same frame.
    std::vector<Draft> drafts_;
    std::string newKey_;
};

} // namespace weft::inspector
