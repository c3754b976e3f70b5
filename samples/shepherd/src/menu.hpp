#pragma once

#include "widgets.hpp"

#include <weft/audio/audio.hpp>
#include <weft/input/input.hpp>

namespace shepherd {

/// A row of a menu.
struct Item {
    std::string label;
    /// Empty for a row that is locked.
    std::function<void()> choose;
    std::string value;
    std::optional<int> stars;
    /// For a row that left and right change: it gets -1 or 1.
    std::function<void(int)> adjust;
};

/// What a menu shows. One with no title stands under the logo.
struct Page {
    std::string title;
    std::vector<Item> items;
    std::function<void()> back;
    std::vector<std::string> notes;
    std::optional<float> stars;
};

/// Shows a page, and works it by keys, pad or mouse. While it lives, the game sees no control.
class Menu {
public:
    static constexpr const char* kKeys = "urn:gamebryo-actionmap:Menu";
    static constexpr const char* kLogo = "urn:image:logo";
    static constexpr const char* kClickSound = "urn:audio:click";
    static constexpr const char* kChosenSound = "urn:audio:chosen";

    Menu(weft::Input& input, weft::Audio& audio, Vec2 viewSize)
        : input_(input), audio_(audio), viewSize_(viewSize), keys_(input.activate(kKeys)), pointer_(input.pointer()) {}

    /// Takes this step's input, and gives what the player asked for, if anything.
    [[nodiscard]] std::function<void()> update(const Page& page);
    void paint(const Widgets& widgets, const Page& page) const;

    std::size_t selected = 0;

private:
    [[nodiscard]] static weft::Box rowOf(const Page& page, std::size_t row);
    [[nodiscard]] std::optional<std::size_t> pointedRow(const Page& page) const;
    void select(std::size_t row);
    void paintRow(const Widgets& widgets, const Page& page, std::size_t row) const;

    weft::Input& input_;
    weft::Audio& audio_;
    Vec2 viewSize_;
    weft::ActiveMap keys_;
    Vec2 pointer_;
};

} // namespace shepherd
