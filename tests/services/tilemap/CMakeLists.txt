weft_add_test(tilemap
    checking_test.cpp classes_test.cpp crowds_test.cpp json_test.cpp objects_test.cpp pictures_test.cpp reading_test.cpp
    reloading_test.cpp scale_test.cpp solids_test.cpp tiles_test.cpp unused_parts_test.cpp
    LINK weft::check weft::crowd weft::particles weft::tilemap)
