weft_add_test(steering
    agents_test.cpp avoidance_test.cpp desires_test.cpp neighbors_test.cpp nurbs_test.cpp steering_file_test.cpp
    LINK weft::steering)
