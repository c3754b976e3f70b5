#include "menu.hpp"

namespace shepherd {
namespace {

constexpr float kNoteHeight = 30;
constexpr float kStarsHeight = 84;

float pitchOf(const Page& page) {
    return page.items.size() > 6 ? 48 : 58;
}

/// The height of all that stands above the rows.
float headOf(const Page& page) {
    const auto notes = static_cast<float>(page.notes.size());
    return 84 + (page.stars ? kStarsHeight : 0) + notes * kNoteHeight + (notes > 0 ? 12.F : 0.F);
}

weft::Box boardOf(const Page& page) {
    return weft::Box::around({0, page.title.empty() ? -64 : 0},
                             {520, headOf(page) + pitchOf(page) * static_cast<float>(page.items.size()) + 22});
}

} // namespace

weft::Box Menu::rowOf(const Page& page, std::size_t row) {
    const float y = boardOf(page).max.y - headOf(page) - pitchOf(page) * (static_cast<float>(row) + 0.5F);
    return weft::Box::around({0, y}, {page.title.empty() ? 420 : 460, pitchOf(page) - 8});
}

std::optional<std::size_t> Menu::pointedRow(const Page& page) const {
    for (std::size_t row = 0; row < page.items.size(); ++row) {
        if (page.items[row].choose && rowOf(page, row).contains(input_.pointer() - viewSize_ / 2.F)) {
            return row;
        }
    }
    return std::nullopt;
}

void Menu::select(std::size_t row) {
    if (std::exchange(selected, row) != row) {
        audio_.play(kClickSound, {.volume = 0.4F, .group = "Interface"});
    }
}

std::function<void()> Menu::update(const Page& page) {
    const auto pressed = [this](const char* event) { return static_cast<int>(input_.justPressed(event)); };
    if (input_.isCapturing()) {
        return {};
    }
    const std::size_t count = page.items.size();
    if (const int move = pressed("MENU_DOWN") - pressed("MENU_UP"); move != 0) {
        std::size_t row = selected;
        do {
            row = (row + (move > 0 ? 1 : count - 1)) % count;
        } while (!page.items[row].choose);
        select(row);
    }
    const std::optional<std::size_t> pointed = pointedRow(page);
    const bool isClicked = pointed && pressed("MENU_CLICK") != 0;
    if ((std::exchange(pointer_, input_.pointer()) != input_.pointer() && pointed) || isClicked) {
        select(*pointed);
    }
    const Item& item = page.items.at(selected);
    std::function<void()> wish = pressed("MENU_BACK") != 0 ? page.back : nullptr;
    if (const int turn = pressed("MENU_RIGHT") - pressed("MENU_LEFT"); turn != 0 && item.adjust) {
        wish = [adjust = item.adjust, turn] { adjust(turn); };
    } else if (pressed("MENU_CHOOSE") != 0 || isClicked) {
        wish = item.choose;
    }
    if (wish) {
        audio_.play(kChosenSound, {.volume = 0.35F, .group = "Interface"});
    }
    return wish;
}

void Menu::paintRow(const Widgets& widgets, const Page& page, std::size_t row) const {
    const Item& item = page.items[row];
    const bool isSelected = row == selected;
    const weft::Box box =
        weft::Box::around(rowOf(page, row).center(), rowOf(page, row).size() + Vec2(isSelected ? 14 : 0, 0));
    const weft::ColorA ink = faded(kInk, item.choose ? 1 : 0.45F);
    const float size = box.size().y * 0.5F;
    widgets.panel({box.min - Vec2(2, 5), box.max + 2.F}, kInk, 18);
    widgets.panel(box, isSelected ? kGold : (item.choose ? kCream : weft::ColorA{0.72F, 0.68F, 0.6F}));
    if (item.value.empty() && !item.stars) {
        widgets.text(item.label, box.center(), size, ink);
        return;
    }
    widgets.text(item.label, {box.min.x + 20, box.center().y}, size, ink, weft::Align::Left);
    widgets.text(item.value, {box.max.x - (item.stars ? 122.F : 20.F), box.center().y}, 19, ink, weft::Align::Right);
    if (item.stars) {
        widgets.stars(static_cast<float>(*item.stars), {box.max.x - 62, box.center().y}, 33);
    }
}

void Menu::paint(const Widgets& widgets, const Page& page) const {
    const weft::Box board = boardOf(page);
    if (page.title.empty()) {
        widgets.canvas.sprite(
            weft::PlacedFrame::of(widgets.sprites.picture(kLogo).frames[0], {{720, 0}}, {{0, 190, 0}}),
            widgets.pen({}));
    } else {
        // Confetti falls between this and the board.
        widgets.canvas.box({Vec2(0), viewSize_}, {faded(kSmoke, 0.45F), widgets.layer - 2, weft::Anchor::BottomLeft});
        widgets.panel({board.min - Vec2(4, 9), board.max + 4.F}, kInk, 32);
        widgets.panel(board, {0.95F, 0.86F, 0.68F}, 28);
        widgets.text(page.title, {0, board.max.y - 44}, 38, kInk);
    }
    float y = board.max.y - 96;
    if (page.stars) {
        widgets.stars(*page.stars, {0, y - 20}, 80);
        y -= kStarsHeight;
    }
    for (const std::string& note : page.notes) {
        widgets.text(note, {0, std::exchange(y, y - kNoteHeight)}, 20, kInk);
    }
    for (std::size_t row = 0; row < page.items.size(); ++row) {
        paintRow(widgets, page, row);
    }
}

} // namespace shepherd
