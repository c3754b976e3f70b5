// One way to show named, nested data. Services show their state through it for the hash and `--state`, assets
// describe themselves through it for `weft show`, and trace records are written through it.
#pragma once

#include <weft/core/math.hpp>

#include <concepts>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>

namespace weft {

/// Receives a tree of named fields. Inside a list, names are ignored.
class StateVisitor {
public:
    StateVisitor() = default;
    StateVisitor(const StateVisitor&) = delete;
    StateVisitor& operator=(const StateVisitor&) = delete;
    virtual ~StateVisitor() = default;

    /// Shows a bool, a number, text or a vector.
    template <class T>
    void field(std::string_view name, const T& value) {
        if constexpr (std::same_as<T, bool>) {
            onBoolean(name, value);
        } else if constexpr (std::signed_integral<T>) {
            onSigned(name, value);
        } else if constexpr (std::unsigned_integral<T>) {
            onUnsigned(name, value);
        } else if constexpr (std::same_as<T, float>) {
            onFloat(name, value);
        } else if constexpr (std::same_as<T, double>) {
            onDouble(name, value);
        } else if constexpr (std::same_as<T, Vec2> || std::same_as<T, Vec3>) {
            list(name, [&] {
                for (int axis = 0; axis < T::length(); ++axis) {
                    onFloat({}, value[axis]);
                }
            });
        } else {
            onText(name, value);
        }
    }

    /// Shows that there is no value.
    void null(std::string_view name) { onNull(name); }

    /// Shows the fields that `body` shows as one object.
    template <class Body>
    void object(std::string_view name, const Body& body) {
        onEnter(name, false);
        body();
        onLeave();
    }

    /// Shows the fields that `body` shows as one list.
    template <class Body>
    void list(std::string_view name, const Body& body) {
        onEnter(name, true);
        body();
        onLeave();
    }

    /// Whether the result is only hashed, so that large state may be passed as raw memory, through `block`.
    [[nodiscard]] virtual bool takesBlocks() const { return false; }

    /// Shows an array of plain values with no padding, as it lies in memory. Only for a visitor that `takesBlocks`.
    template <class T>
    void block(std::string_view name, std::span<const T> values) {
        onText(name, {reinterpret_cast<const char*>(values.data()), values.size_bytes()});
    }

private:
    virtual void onNull(std::string_view name) = 0;
    virtual void onBoolean(std::string_view name, bool value) = 0;
    virtual void onSigned(std::string_view name, std::int64_t value) = 0;
    virtual void onUnsigned(std::string_view name, std::uint64_t value) = 0;
    virtual void onFloat(std::string_view name, float value) = 0;
    virtual void onDouble(std::string_view name, double value) = 0;
    virtual void onText(std::string_view name, std::string_view value) = 0;
    virtual void onEnter(std::string_view name, bool isList) = 0;
    virtual void onLeave() = 0;
};

/// Hashes all that it is shown: names, values, order and nesting.
class StateHasher final : public StateVisitor {
public:
    /// The hash so far; 0 if it was shown nothing.
    [[nodiscard]] std::uint64_t digest() const { return digest_; }
    [[nodiscard]] bool takesBlocks() const override { return true; }

private:
    void onNull(std::string_view name) override { add('n', name, {}); }
    void onBoolean(std::string_view name, bool value) override { add('b', name, bytesOf(value)); }
    void onSigned(std::string_view name, std::int64_t value) override { add('i', name, bytesOf(value)); }
    void onUnsigned(std::string_view name, std::uint64_t value) override { add('u', name, bytesOf(value)); }
    void onFloat(std::string_view name, float value) override;
    void onDouble(std::string_view name, double value) override;
    void onText(std::string_view name, std::string_view value) override { add('t', name, value); }
    void onEnter(std::string_view name, bool isList) override { add(isList ? '[' : '{', name, {}); }
    void onLeave() override { add('}', {}, {}); }
    void add(char kind, std::string_view name, std::string_view bytes);

    template <class T>
    static std::string_view bytesOf(const T& value) {
        return {reinterpret_cast<const char*>(&value), sizeof(value)};
    }

    std::uint64_t digest_ = 0;
};

} // namespace weft
