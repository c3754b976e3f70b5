#pragma once

#include <weft/core/files.hpp>

#include <cstdlib>

namespace weft::testing {

/// Sets an environment variable, or removes it, for as long as this lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::optional<std::string>& value)
        : name_(std::move(name)), old_(findEnvironmentVariable(name_)) {
        assign(value);
    }
    ScopedVariable(const ScopedVariable&) = delete;
    ScopedVariable& operator=(const ScopedVariable&) = delete;
    ~ScopedVariable() { assign(old_); }

private:
    void assign(const std::optional<std::string>& value) const {
        // NOLINTNEXTLINE(concurrency-mt-unsafe): no other thread reads the environment
        static_cast<void>(value ? setenv(name_.c_str(), value->c_str(), 1) : unsetenv(name_.c_str()));
    }

    std::string name_;
    std::optional<std::string> old_;
};

} // namespace weft::testing
