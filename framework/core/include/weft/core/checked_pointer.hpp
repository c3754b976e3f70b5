// The pointer inside a handle, which makes the use of an empty handle throw and not crash.
#pragma once

#include <algorithm>
#include <array>
#include <memory>

namespace weft::detail {

/// Throws an Error that says that a handle of this type is empty.
[[noreturn, gnu::cold]] void failEmptyHandle(const char* type);

/// The name of a handle's type, as the argument of a template.
template <std::size_t Size>
struct HandleName {
    consteval HandleName(const char (&name)[Size]) { std::copy_n(name, Size, text.begin()); }
    std::array<char, Size> text{};
};

/// A smart pointer whose `*` and `->` throw if it is null.
template <class Pointer, HandleName Name>
class Checked : public Pointer {
public:
    using Pointer::Pointer;
    Checked() = default;
    Checked(Pointer pointer) noexcept : Pointer(std::move(pointer)) {}

    auto* operator->() const {
        if (this->get() == nullptr) [[unlikely]] {
            failEmptyHandle(Name.text.data());
        }
        return this->get();
    }
    auto& operator*() const { return *operator->(); }
};

/// A `Checked` shared pointer.
template <class T, HandleName Name>
using CheckedShared = Checked<std::shared_ptr<T>, Name>;

} // namespace weft::detail
