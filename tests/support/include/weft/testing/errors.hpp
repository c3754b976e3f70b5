#pragma once

#include <weft/core/diagnostics.hpp>

#include <string>

namespace weft::testing {

/// The text of the Error that `work` throws; empty if it throws none.
template <class Work>
std::string errorOf(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        return error.diagnostic().text();
    }
    return "";
}

} // namespace weft::testing
