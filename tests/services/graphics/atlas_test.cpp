// The textures of a canvas hold what is drawn, and not all that ever was.
#include "graphics_fixture.hpp"

namespace weft::testing {

struct Atlases : ::testing::Test {
    /// Draws one frame of a new bitmap, as after a reload, and gives its texture.
    std::weak_ptr<const Texture> drawNew(int side) {
        frame = Frame::of(std::make_shared<const Bitmap>(Bitmap::filled(side, side)));
        return drawAgain();
    }
    std::weak_ptr<const Texture> drawAgain() {
        canvas.begin({4, 4}, {}, {0, 0, 0});
        canvas.sprite(PlacedFrame::of(frame, {.size = {4, 4}}, {}), {});
        return canvas.finish().batches.at(0).texture;
    }

    Canvas canvas;
    Frame frame;
};

TEST_F(Atlases, ALargeImageGoesWithItsTextureOnceItIsReplaced) {
    const std::weak_ptr<const Texture> texture = drawNew(600);
    const std::weak_ptr<const Bitmap> bitmap = frame.bitmap;
    const std::weak_ptr<const Texture> next = drawNew(600);
    EXPECT_TRUE(bitmap.expired());
    EXPECT_EQ(drawAgain().lock(), next.lock());
    EXPECT_TRUE(texture.expired());
}

TEST_F(Atlases, ASmallImageTakesThePlaceOfOneOfItsSizeThatHasGone) {
    const std::weak_ptr<const Texture> texture = drawNew(500);
    // A texture has room for 16 of them.
    for (int count = 0; count < 20; ++count) {
        ASSERT_EQ(drawNew(500).lock(), texture.lock()) << count;
    }
}

TEST_F(Atlases, ImagesOfOtherSizesThatReplaceEachOtherNeverTakeASecondTexture) {
    std::vector<std::weak_ptr<const Texture>> textures;
    for (int side = 480; side < 500; ++side) {
        textures.push_back(drawNew(side));
        for (const std::weak_ptr<const Texture>& texture : textures) {
            ASSERT_TRUE(texture.expired() || texture.lock() == textures.back().lock()) << side;
        }
    }
}

TEST_F(Atlases, ImagesThatLastForPartOfAFrameAreEachShownAsTheyWere) {
    const std::vector<std::string> letters{"r", "g", "b", "w"};
    for (std::size_t turn = 0; turn < 4; ++turn) {
        canvas.begin({4, 1}, {}, {0, 0, 0});
        std::string wanted;
        for (std::size_t x = 0; x < 4; ++x) {
            const std::string& letter = letters[(x + turn) % 4];
            // Not `make_shared`, so that the next can get its address.
            const Frame brief = Frame::of(std::make_unique<const Bitmap>(bitmapOf({letter})));
            canvas.sprite(PlacedFrame::of(brief, {.size = {1, 1}, .origin = {0, 0}}, {.position = {x, 0, 0}}), {});
            wanted += letter;
        }
        EXPECT_THAT(lettersOf(rasterize(canvas.finish())), ElementsAre(wanted));
    }
}

} // namespace weft::testing
