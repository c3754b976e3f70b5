// An ordinary shared library.
#include "witness.hpp"

namespace {

const weft::testing::LibraryWitness kWitness;

} // namespace
