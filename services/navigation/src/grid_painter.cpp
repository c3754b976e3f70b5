#include "grid_painter.hpp"

namespace weft::detail {

void paintGrid(const NavigationGrid& grid, Canvas& canvas) {
    constexpr int kLayer = 1'000'000;
    constexpr std::array kShades{ColorA{0.95F, 0.2F, 0.2F, 0.4F}, ColorA{1, 0.7F, 0.1F, 0.3F},
                                 ColorA{0.2F, 0.7F, 1, 0.3F}};
    const auto shadeOf = [&grid, &kShades](GridCell cell) -> const ColorA* {
        if (!grid.isOpen(cell)) {
            return kShades.data();
        }
        return grid.costOf(cell) == 1 ? nullptr : &kShades[grid.costOf(cell) > 1 ? 1 : 2];
    };
    const Affine& toView = canvas.toView(Anchor::World);
    if (toView.determinant() == 0) {
        return;
    }
    const Box seen = toView.inverse().boundsOf(Box::around(canvas.toView(Anchor::Center).origin, canvas.viewSize()));
    const GridCell first = grid.cellAt(seen.min);
    const GridCell last = grid.cellAt(seen.max);
    const float half = grid.cellSize() / 2;
    for (int y = first.y; y <= last.y; ++y) {
        for (int x = first.x; x <= last.x; ++x) {
            const GridCell start(x, y);
            const ColorA* shade = shadeOf(start);
            while (x < last.x && shadeOf({x + 1, y}) == shade) {
                ++x;
            }
            if (shade != nullptr) {
                canvas.box({grid.centerOf(start) - half, grid.centerOf({x, y}) + half}, {*shade, kLayer});
            }
        }
    }
}

} // namespace weft::detail
