// The table of node types, and its list for editors.
#include "node_types.hpp"

#include "format_words.hpp"

#include <weft/core/names.hpp>
#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>

namespace weft {
namespace {

/// Groot checks the values of the C++ types that it knows, and takes any text for the others.
std::string editorTypeName(ValueType type) {
    switch (type) {
    case ValueType::Boolean:
        return "bool";
    case ValueType::SInt32:
        return "int";
    case ValueType::UInt32:
        return "unsigned int";
    case ValueType::Float32:
        return "float";
    case ValueType::Float64:
        return "double";
    case ValueType::String:
        return "std::string";
    default:
        return typeName(type);
    }
}

/// What is escaped for an attribute is also safe between tags.
std::string elementText(std::string_view text) {
    const std::string quoted = quoteXml(text);
    return quoted.substr(1, quoted.size() - 2);
}

std::string portXml(const Port& port) {
    const std::string_view element = detail::kPortElements.at(
        static_cast<std::size_t>(port.bare == Port::Bare::Literal ? port.direction : Port::Direction::Input));
    std::string description(port.description);
    description += port.choices.empty() ? "" : fmt::format(" One of {}.", port.choices);
    return fmt::format("      <{0} name={1}{2}{3}>{4}</{0}>\n", element, quoteXml(port.name),
                       port.type ? " type=" + quoteXml(editorTypeName(*port.type)) : "",
                       port.fallback ? " default=" + quoteXml(*port.fallback) : "", elementText(description));
}

} // namespace

void detail::requireXmlName(std::string_view name, const Location& where) {
    constexpr std::string_view kLetters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz_0123456789-";
    if (name.empty() || kLetters.find(name.front()) > kLetters.find('_') ||
        name.find_first_not_of(kLetters) != std::string_view::npos) {
        throw Error(where, fmt::format("\"{}\" cannot name a node or a port", name),
                    "use letters, digits and underscores, and start with a letter");
    }
}

void detail::addNodeType(Registry& registry, TreeNodeType type) {
    requireXmlName(type.name);
    if (isAmong(type.name, kKindElements)) {
        throw Error(fmt::format("a node cannot be called {}, which is a word of the format", type.name));
    }
    for (const Port& port : type.ports) {
        requireXmlName(port.name);
        if (port.name == "ID" || port.name.starts_with('_') ||
            std::ranges::count(type.ports, port.key, &Port::key) > 1) {
            throw Error(fmt::format("the node {} cannot have the port {}", type.name, port.name),
                        "a port's name is unique, is not ID and starts with a letter");
        }
    }
    if (type.kind == NodeKind::Decorator) {
        type.children = {1, 1};
    } else if (type.kind == NodeKind::Control && type.children.max == 0) {
        type.children = {1, Thinkers::kMaxNodes};
    }
    registry.add(std::move(type));
}

const detail::PortBinding* NodeUse::find(const Port& port) const {
    const auto found = std::ranges::find(bindings, port.key, &detail::PortBinding::key);
    return found != bindings.end() && found->source != detail::PortBinding::Source::None ? &*found : nullptr;
}

std::string nodeListXml(const Registry& registry) {
    std::string text = "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<root BTCPP_format=\"4\">\n  <TreeNodesModel>\n";
    for (const std::string& name : registry.names<TreeNodeType>()) {
        if (detail::isFormatNode(name)) {
            continue;
        }
        const TreeNodeType& type = *registry.find<TreeNodeType>(name);
        const std::string_view element = detail::kKindElements.at(static_cast<std::size_t>(type.kind));
        text += fmt::format("    <{} ID={}>\n", element, quoteXml(name));
        for (const Port& port : type.ports) {
            // Every node has a field `name` in the editor, which allows no port of that name beside it.
            text += port.name == "name" ? "" : portXml(port);
        }
        text += fmt::format("      <MetadataFields><Metadata description={}/></MetadataFields>\n    </{}>\n",
                            quoteXml(type.description), element);
    }
    return text + "  </TreeNodesModel>\n</root>\n";
}

} // namespace weft
