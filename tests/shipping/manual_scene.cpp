// The tests compile this header with the manual's fragments. This unit is for the lint.
#include "manual_scene.hpp"
