find_package(hwy CONFIG REQUIRED)

weft_add_module(steering
    src/agent_finder.cpp src/agents.cpp src/bezier_patch.cpp src/desire.cpp src/desire_settings.cpp src/kernels.cpp
    src/kinematics.cpp src/neighbor_grid.cpp src/nurbs.cpp src/patch_tree.cpp src/steerer.cpp src/steering_file.cpp
    src/targets.cpp src/tiles.cpp src/verlet_list.cpp
    PUBLIC weft::core weft::text
    PRIVATE hwy::hwy)

# kernels.cpp includes itself once for each instruction set. These are enough, and each costs build time. Highway's
# plain NEON also needs AES, which a Raspberry Pi 4 lacks; newer versions have one that does not.
set(neon NEON)
if(hwy_VERSION VERSION_GREATER_EQUAL 1.1)
    set(neon NEON_WITHOUT_AES)
endif()
target_include_directories(weft_steering PRIVATE src)
target_compile_definitions(weft_steering PRIVATE
    "HWY_DISABLED_TARGETS=~(HWY_SCALAR|HWY_SSE4|HWY_AVX2|HWY_AVX3|HWY_${neon})"
    HWY_BROKEN_EMU128=1 HWY_COMPILE_ALL_ATTAINABLE WEFT_NEON=HWY_${neon} WEFT_CHOOSE_NEON=HWY_CHOOSE_${neon})
target_compile_options(weft_steering PRIVATE -fno-math-errno)
set_source_files_properties(src/kernels.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Unoptimised, each operation on a vector is a call, and a large crowd's test would outlast its time limit.
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=")
    target_compile_options(weft_steering PRIVATE -O1)
endif()
