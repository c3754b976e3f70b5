weft_add_test(graphics
    atlas_test.cpp camera_test.cpp canvas_test.cpp font_test.cpp geometry_test.cpp scene_test.cpp sheet_test.cpp
    LINK weft::graphics)
