weft_add_test(particles particles_test.cpp LINK weft::check weft::particles)
target_include_directories(test_particles PRIVATE ../graphics)
