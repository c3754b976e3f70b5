// A plugin that registers nothing, so that it links under any ABI.
#include "witness.hpp"

#include <weft/host/plugin.hpp>

namespace {

const weft::testing::LibraryWitness kWitness;

} // namespace

WEFT_PLUGIN(registry) {
    static_cast<void>(registry);
    weft::testing::testify("entered");
}
