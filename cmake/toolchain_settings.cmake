# Compiler settings for Weft's own targets.

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Each target is one translation unit, which builds several times faster. File-local names must be unique within it.
set(CMAKE_UNITY_BUILD ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The kind of build" FORCE)
endif()

find_program(WEFT_CCACHE ccache)
if(WEFT_CCACHE AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
    set(CMAKE_CXX_COMPILER_LAUNCHER ${WEFT_CCACHE})
endif()

# Definition structs are filled with designated initialisers, which leave fields out on purpose.
add_compile_options(-Wall -Wextra -Wconversion -Wno-missing-field-initializers -fno-semantic-interposition)
# On Arm, g++ notes at each pair of floats that versions before 10 passed it another way.
add_compile_options(-Wno-psabi)
if(WEFT_WARNINGS_AS_ERRORS)
    add_compile_options(-Werror)
endif()
