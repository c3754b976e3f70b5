weft_add_test(collision contact_test.cpp corners_test.cpp pivot_test.cpp query_test.cpp riding_test.cpp sliding_test.cpp
    statics_test.cpp terrain_test.cpp
    LINK weft::collision)

# The fast paths index raw memory, so their tests compile them in, under the sanitizers.
set(module ${PROJECT_SOURCE_DIR}/services/collision)
weft_add_test(collision_kernels broad_phase_test.cpp pixel_test.cpp shape_test.cpp
    ${module}/src/broad_phase.cpp ${module}/src/pixel_contact.cpp ${module}/src/pixel_mask.cpp ${module}/src/polygon.cpp
    ${module}/src/shape.cpp ${module}/src/strip_index.cpp
    LINK weft::graphics)
set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
target_include_directories(test_collision_kernels PRIVATE ${module}/include)
target_compile_options(test_collision_kernels PRIVATE -O1 ${sanitizers})
target_link_options(test_collision_kernels PRIVATE ${sanitizers})
