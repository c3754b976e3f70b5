weft_add_test(world behavior_test.cpp entity_test.cpp loading_test.cpp model_test.cpp reloading_test.cpp saving_test.cpp
    index_test.cpp placing_test.cpp
    LINK weft::world)
