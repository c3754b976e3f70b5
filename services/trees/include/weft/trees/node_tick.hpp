#pragma once

#include <weft/trees/live_node.hpp>

namespace weft {

/// What a node has while it is ticked or halted for one entity.
class NodeTick {
public:
    /// Only the engine makes these.
    NodeTick(const detail::LiveNode& node, detail::TreeCursor& cursor) : node_(node), cursor_(cursor) {}

    /// The entity whose tree is being run.
    [[nodiscard]] Entity entity() const { return cursor_.entity; }
    /// Whether this is the node's first tick since it last finished or was halted.
    [[nodiscard]] bool isStarting() const { return !cursor_.at<bool>(node_.isRunningOffset); }
    /// The node's number in its tree, from 1 in the order of the file.
    [[nodiscard]] std::uint32_t number() const;
    /// Where the node is written, for messages.
    [[nodiscard]] const Location& where() const;
    /// The entity's own random stream.
    [[nodiscard]] Random& random() const { return cursor_.at<detail::InstanceHeader>(0).random; }

    /// The thinker's clock: how many steps it has thought before this one. A pause stops it.
    [[nodiscard]] std::uint64_t now() const { return cursor_.at<detail::InstanceHeader>(0).ticks; }
    /// The first reading of that clock at which so many seconds will have passed.
    [[nodiscard]] std::uint64_t after(double seconds) const;
    /// The length of a step, in seconds.
    [[nodiscard]] float stepSeconds() const;

    /// A port's value. If it has none, or one that does not fit, the node is left here, and fails with a message.
    template <class T>
    [[nodiscard]] T get(const InputPort<T>& port) const {
        return read<T>(bindingOf(port));
    }
    /// The value of a port that is also written.
    template <class T>
    [[nodiscard]] T get(const InOutPort<T>& port) const {
        return read<T>(bindingOf(port));
    }
    /// An optional port's value, or nothing if the tree does not give it.
    template <class T>
    [[nodiscard]] std::optional<T> get(const OptionalPort<T>& port) const {
        const detail::PortBinding& binding = bindingOf(port);
        return binding.source != Source::None ? std::optional(read<T>(binding)) : std::nullopt;
    }
    /// The index of the word that was chosen.
    [[nodiscard]] std::size_t get(const ChoicePort& port) const;
    /// The value of a port of any type, converted to one.
    [[nodiscard]] Value get(const InputPort<Value>& port, ValueType type) const;
    /// Whether a port is connected, and not to an entry that is still empty.
    [[nodiscard]] bool has(const Port& port) const;

    /// Writes a port, if the tree connects it.
    template <class T>
    void set(const OutputPort<T>& port, const std::type_identity_t<T>& value) const {
        write(bindingOf(port), value);
    }
    /// Writes a port that is also read.
    template <class T>
    void set(const InOutPort<T>& port, const std::type_identity_t<T>& value) const {
        write(bindingOf(port), value);
    }

    /// How many children the node has.
    [[nodiscard]] std::size_t childCount() const { return node_.children.size(); }
    /// Ticks a child. Those that still run when the node finishes, or is halted, are halted for it.
    [[nodiscard]] NodeStatus tickChild(std::size_t child = 0) const;
    /// Halts a child, if it is running.
    void haltChild(std::size_t child = 0) const;
    /// Whether a child is running.
    [[nodiscard]] bool isChildRunning(std::size_t child = 0) const;
    /// For a Control, a flag for each child, which is cleared with the node's state.
    [[nodiscard]] bool& childFlag(std::size_t child) const;

    /// Reports an error at the node's line, and gives Failure.
    [[nodiscard]] NodeStatus fail(const std::string& message, const std::string& hint = {}) const;

private:
    using Source = detail::PortBinding::Source;

    [[nodiscard]] const detail::PortBinding& bindingOf(const Port& port) const {
        for (const detail::PortBinding& binding : node_.bindings) {
            if (binding.key == port.key) {
                return binding;
            }
        }
        failUndeclared(port);
    }

    template <class T>
    [[nodiscard]] T read(const detail::PortBinding& binding) const {
        if constexpr (std::is_same_v<T, Value>) {
            return readValue(binding, std::nullopt);
        } else {
            if (binding.source == Source::Literal) {
                return std::get<T>(binding.literal);
            }
            if (binding.valueOffset != detail::PortBinding::kNone && cursor_.at<bool>(binding.isSetOffset)) {
                return cursor_.at<T>(binding.valueOffset);
            }
            return std::get<T>(readValue(binding, kTypeOf<T>));
        }
    }

    template <class T>
    void write(const detail::PortBinding& binding, const T& value) const {
        if (binding.valueOffset != detail::PortBinding::kNone) {
            cursor_.at<T>(binding.valueOffset) = value;
            cursor_.at<bool>(binding.isSetOffset) = true;
        } else if (binding.source != Source::None) {
            writeValue(binding, value);
        }
    }

    [[noreturn]] static void failUndeclared(const Port& port);
    [[nodiscard]] Value readValue(const detail::PortBinding& binding, std::optional<ValueType> type) const;
    void writeValue(const detail::PortBinding& binding, const Value& value) const;

    const detail::LiveNode& node_;
    detail::TreeCursor& cursor_;
};

} // namespace weft
