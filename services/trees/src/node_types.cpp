// The table of node types, and its list for editors.
#include "node_types.hpp"

#include "reserved_names.hpp"

#include <weft/text/xml_writer.hpp>
#include <weft/trees/thinkers.hpp>

#include <fmt/core.h>

#include <map>

namespace weft {
namespace {

/// Groot checks the values of the C++ types that it knows, and takes any text for the others.
std::string editorTypeName(ValueType type) {
    static const std::map<ValueType, std::string> kNames{
        {ValueType::Boolean, "bool"},  {ValueType::SInt32, "int"},     {ValueType::UInt32, "unsigned int"},
        {ValueType::Float32, "float"}, {ValueType::Float64, "double"}, {ValueType::String, "std::string"}};
    return kNames.contains(type) ? kNames.at(type) : typeName(type);
}

void writePort(const Port& port, XmlWriter& xml) {
    const Port::Direction direction = port.bare == Port::Bare::Literal ? port.direction : Port::Direction::Input;
    xml.open(detail::kPortElements.at(static_cast<std::size_t>(direction))).attribute("name", port.name);
    if (port.type) {
        xml.attribute("type", editorTypeName(*port.type));
    }
    if (port.fallback) {
        xml.attribute("default", *port.fallback);
    }
    xml.text(port.description).text(port.choices.empty() ? "" : fmt::format(" One of {}.", port.choices)).close();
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
    XmlWriter xml;
    xml.declaration().open("root").attribute("BTCPP_format", "4").open("TreeNodesModel");
    for (const std::string& name : registry.names<TreeNodeType>()) {
        if (detail::isFormatNode(name)) {
            continue;
        }
        const TreeNodeType& type = *registry.find<TreeNodeType>(name);
        xml.open(detail::kKindElements.at(static_cast<std::size_t>(type.kind))).attribute("ID", name);
        for (const Port& port : type.ports) {
            // Every node has a field `name` in the editor, which allows no port of that name beside it.
            if (port.name != "name") {
                writePort(port, xml);
            }
        }
        xml.openOneLine("MetadataFields").open("Metadata").attribute("description", type.description);
        xml.close().close().close();
    }
    return xml.finish();
}

} // namespace weft
