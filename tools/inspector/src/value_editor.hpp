#pragma once

#include "entity_list.hpp"
#include "subject.hpp"

namespace weft::inspector {

/// The ends of a slider. A value that is typed may lie beyond them.
struct SliderRange {
    float least = 0;
    float most = 1;
};

/// Draws the widget for any Value, as wide as there is room. A drag gives values as it goes, but typing gives one only
/// when it ends, so that the game never sees half a number.
class ValueEditor {
public:
    explicit ValueEditor(Subject& subject) : subject_(subject), entities_(subject.world) {}

    /// Gives the new value, if the user made one. With a range, a single number gets a slider. The caller pushes an id.
    [[nodiscard]] std::optional<Value> draw(const Value& value, std::optional<SliderRange> range = std::nullopt);

private:
    /// What is being typed.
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

    Subject& subject_;
    EntityList entities_;
    /// A click on one field ends the typing in another, in the same frame.
    std::vector<Draft> drafts_;
    std::string newKey_;
};

} // namespace weft::inspector
