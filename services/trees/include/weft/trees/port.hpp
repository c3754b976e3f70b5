// The ports of a tree node. A node declares each as a constant, lists them in `kPorts`, and reads and writes through
// the same constants, so a port's name and type are written once. A port's type is one of a property's, but no map;
// `Value` stands for any of them.
#pragma once

#include <weft/core/hash.hpp>
#include <weft/core/value.hpp>

namespace weft {

/// What a tree's author must know of a port.
struct Port {
    /// Whether the node reads it, writes it or does both.
    enum class Direction : std::uint8_t { Input, Output, InOut };
    /// What text without braces stands for: a value, a blackboard key or a property's name.
    enum class Bare : std::uint8_t { Literal, Key, Property };

    std::string_view name;
    std::string_view description;
    /// The type of its values; nothing for a port that takes any type.
    std::optional<ValueType> type;
    Direction direction = Direction::Input;
    bool isRequired = false;
    /// The text that stands where a tree gives none.
    std::optional<std::string_view> fallback;
    /// The words that it takes, with `|` between them; empty if it takes any value.
    std::string_view choices;
    Bare bare = Bare::Literal;
    /// Whether its text is a model's name, which `weft check` then looks up.
    bool namesModel = false;
    std::uint64_t key = hashName(name);
};

namespace detail {
template <class T>
constexpr std::optional<ValueType> portType() {
    static_assert(!kIsAssoc<T>, "a port cannot hold a map");
    if constexpr (std::is_same_v<T, Value>) {
        return std::nullopt;
    } else {
        return kTypeOf<T>;
    }
}
} // namespace detail

/// A port that the node reads.
template <class T>
struct InputPort : Port {
    /// A port that a tree must give.
    constexpr InputPort(std::string_view id, std::string_view help, Bare text = Bare::Literal)
        : Port{.name = id, .description = help, .type = detail::portType<T>(), .isRequired = true, .bare = text} {}
    /// A port with a default, written as in a file.
    constexpr InputPort(std::string_view id, std::string_view otherwise, std::string_view help)
        : Port{.name = id, .description = help, .type = detail::portType<T>(), .fallback = otherwise} {}
};

/// A port that reads as the name of a model or a mixin.
struct ModelPort : InputPort<std::string> {
    constexpr ModelPort(std::string_view id, std::string_view help) : InputPort(id, help) { namesModel = true; }
};

/// A port that the node reads if the tree gives it.
template <class T>
struct OptionalPort : Port {
    constexpr OptionalPort(std::string_view id, std::string_view help)
        : Port{.name = id, .description = help, .type = detail::portType<T>()} {}
};

/// A port that takes one of some words, such as `left|right`, and reads as that word's index. The first is the default.
struct ChoicePort : Port {
    constexpr ChoicePort(std::string_view id, std::string_view words, std::string_view help)
        : Port{.name = id,
               .description = help,
               .type = ValueType::String,
               .fallback = words.substr(0, words.find('|')),
               .choices = words} {}
};

/// A port that the node writes. A tree may leave it out, unless its bare text is a name.
template <class T>
struct OutputPort : Port {
    constexpr OutputPort(std::string_view id, std::string_view help, Bare text = Bare::Literal)
        : Port{.name = id,
               .description = help,
               .type = detail::portType<T>(),
               .direction = Direction::Output,
               .isRequired = text != Bare::Literal,
               .bare = text} {}
};

/// A port that the node reads and writes.
template <class T>
struct InOutPort : Port {
    constexpr InOutPort(std::string_view id, std::string_view help)
        : Port{.name = id,
               .description = help,
               .type = detail::portType<T>(),
               .direction = Direction::InOut,
               .isRequired = true} {}
};

} // namespace weft
