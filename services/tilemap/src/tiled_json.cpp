#include "tiled_json.hpp"

#include <weft/core/files.hpp>
#include <weft/core/names.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <map>

namespace weft::tiled {
namespace {

using JsonKind = JsonValue::Kind;

bool isScalar(const JsonValue& value) {
    return value.kind != JsonKind::List && value.kind != JsonKind::Object;
}

std::string scalarText(const JsonValue& value) {
    if (value.kind == JsonKind::Boolean) {
        return value.isTrue ? "true" : "false";
    }
    return value.text;
}

/// What stands where a number should, for the reader to report if it is none. A whole number loses its point.
std::string numberText(const JsonValue& value) {
    if (value.kind == JsonKind::Number) {
        return fmt::format("{}", value.number);
    }
    return value.kind == JsonKind::Text ? value.text : std::string(JsonValue::kindName(value.kind));
}

void addAttribute(XmlElement& element, std::string_view name, const JsonValue* value) {
    if (value != nullptr && value->kind != JsonKind::Null) {
        element.attributes.push_back({std::string(name), scalarText(*value), value->line});
    }
}

bool isOneOf(std::string_view name, std::initializer_list<std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

/// The type that a value most likely had in the editor.
std::string guessedType(const JsonValue& value) {
    if (value.kind == JsonKind::Number) {
        return parse<std::int32_t>(value.text) && value.text.find('.') == std::string::npos ? "int" : "float";
    }
    // In the order of JsonKind.
    constexpr std::array kTypes{"string", "bool", "float", "string", "list", "class"};
    const bool isColor = value.text.size() == 9 && value.text.starts_with('#') &&
                         value.text.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    return isColor ? "color" : kTypes.at(static_cast<std::size_t>(value.kind));
}

/// Converts Tiled's JSON to the elements of its XML. Throws at the first value that has the wrong shape.
class JsonToXml {
public:
    explicit JsonToXml(const std::string& file) : file_(file) {}

    /// The element with this name for an object.
    [[nodiscard]] XmlElement element(const JsonValue& object, const std::string& name) const {
        XmlElement made{.name = name, .line = object.line};
        for (const JsonValue& member : required(object, JsonKind::Object, name).items) {
            const std::string key = foldCase(member.key);
            if (member.kind == JsonKind::Null || isHandledWithAnother(key, name) || addShape(made, key, member)) {
                continue;
            }
            if (key == "properties") {
                made.children.push_back(properties(member, object.find("propertytypes")));
            } else if (key == "image") {
                made.children.push_back(image(object));
            } else if (!addList(made, key, member)) {
                addPlain(made, key, member);
            }
        }
        if (name == "layer") {
            made.children.push_back(cells(object));
        } else if (name == "tileset") {
            addOldTileProperties(made, object);
        }
        return made;
    }

    /// `<properties>`. Before Tiled 1.2, and in its json1 format, they are an object, and another has their types.
    [[nodiscard]] XmlElement properties(const JsonValue& list, const JsonValue* types) const {
        XmlElement made{.name = "properties", .line = list.line};
        const bool isByName = list.kind == JsonKind::Object;
        for (const JsonValue& item : required(list, isByName ? JsonKind::Object : JsonKind::List, "properties").items) {
            XmlElement& property = made.children.emplace_back(
                isByName ? valued("property", item, types != nullptr ? types->find(item.key) : nullptr)
                         : typed("property", item));
            if (isByName) {
                property.attributes.push_back({"name", item.key, item.line});
            }
        }
        return made;
    }

private:
    [[nodiscard]] const JsonValue& required(const JsonValue& value, JsonKind kind, std::string_view name) const {
        if (value.kind != kind) {
            throw Error(
                Location{file_, value.line},
                fmt::format("{} must be {}, not {}", name, JsonValue::kindName(kind), JsonValue::kindName(value.kind)));
        }
        return value; // NOLINT(bugprone-return-const-ref-from-parameter): every value lives in the document
    }

    /// Whether a member is read with another, or has nothing to say to a game.
    static bool isHandledWithAnother(std::string_view key, std::string_view parent) {
        return isOneOf(key,
                       {"propertytypes", "tileproperties", "tilepropertytypes", "imagewidth", "imageheight",
                        "transparentcolor", "editorsettings", "terrain", "terrains", "transformations", "wangsets"}) ||
               (key == "type" && parent != "object" && parent != "tile") ||
               (parent == "layer" && isOneOf(key, {"data", "chunks", "encoding", "compression", "startx", "starty"}));
    }

    void addPlain(XmlElement& parent, const std::string& key, const JsonValue& member) const {
        if (isOneOf(key, {"object", "objectgroup", "tileset", "tileoffset", "grid"})) {
            parent.children.push_back(element(member, key));
        } else if (isScalar(member)) {
            addAttribute(parent, member.key, &member);
        } else if (isOneOf(key,
                           {"x", "y", "width", "height", "id", "gid", "name", "type", "class", "source", "template"})) {
            throw Error(Location{file_, member.line},
                        fmt::format("{} cannot be {}", key, JsonValue::kindName(member.kind)));
        } else {
            parent.children.push_back({.name = member.key, .line = member.line});
        }
    }

    /// Adds a member that is a list of elements, and says whether it is one.
    bool addList(XmlElement& parent, const std::string& key, const JsonValue& list) const {
        static const std::map<std::string, std::string> kItemNames{{"animation", "frame"},
                                                                   {"layers", "layer"},
                                                                   {"objects", "object"},
                                                                   {"tiles", "tile"},
                                                                   {"tilesets", "tileset"}};
        const auto name = kItemNames.find(key);
        if (name == kItemNames.end()) {
            return false;
        }
        XmlElement& holder =
            key == "animation" ? parent.children.emplace_back(XmlElement{.name = key, .line = list.line}) : parent;
        // Old files have their tiles by id.
        const bool isById = key == "tiles" && list.kind == JsonKind::Object;
        for (const JsonValue& item : required(list, isById ? JsonKind::Object : JsonKind::List, key).items) {
            XmlElement& child =
                holder.children.emplace_back(element(item, key == "layers" ? layerName(item) : name->second));
            if (isById) {
                child.attributes.push_back({"id", item.key, item.line});
            }
        }
        return true;
    }

    [[nodiscard]] std::string layerName(const JsonValue& layer) const {
        const JsonValue* type = required(layer, JsonKind::Object, "a layer").find("type");
        const std::string name = type != nullptr ? foldCase(trim(type->text)) : "";
        if (!isOneOf(name, {"tilelayer", "objectgroup", "imagelayer", "group"})) {
            throw Error(Location{file_, (type != nullptr ? *type : layer).line},
                        wrongValueMessage("a layer's type", "one of tilelayer, objectgroup, imagelayer, group", name));
        }
        return name == "tilelayer" ? "layer" : name;
    }

    /// Adds a member that gives an object its shape, and says whether it is one.
    bool addShape(XmlElement& object, const std::string& key, const JsonValue& member) const {
        if (object.name == "text" && key == "text") {
            object.text = scalarText(member);
        } else if (key == "text") {
            object.children.push_back(element(member, key));
        } else if (isOneOf(key, {"ellipse", "capsule", "point"})) {
            if (required(member, JsonKind::Boolean, key).isTrue) {
                object.children.push_back({.name = key, .line = member.line});
            }
        } else if (key == "polygon" || key == "polyline") {
            std::string points;
            for (const JsonValue& point : required(member, JsonKind::List, key).items) {
                const auto part = [&](const char* axis) {
                    const JsonValue* number = required(point, JsonKind::Object, "a point").find(axis);
                    return number != nullptr ? numberText(*number) : "0";
                };
                points += part("x") + ',';
                points += part("y") + ' ';
            }
            object.children.push_back({key, member.line, {{"points", points, member.line}}});
        } else {
            return false;
        }
        return true;
    }

    [[nodiscard]] XmlElement image(const JsonValue& owner) const {
        const JsonValue& path = required(*owner.find("image"), JsonKind::Text, "image");
        XmlElement made{.name = "image", .line = path.line};
        addAttribute(made, "source", &path);
        addAttribute(made, "width", owner.find("imagewidth"));
        addAttribute(made, "height", owner.find("imageheight"));
        addAttribute(made, "trans", owner.find("transparentcolor"));
        return made;
    }

    /// A list of cells is text already, unless it has more than digits.
    static std::string cellText(const JsonValue* data) {
        std::vector<std::string> cells;
        for (const JsonValue& cell : data != nullptr ? std::span(data->items) : std::span<const JsonValue>()) {
            cells.push_back(numberText(cell));
        }
        return data != nullptr && cells.empty() ? data->text : join(cells, ",");
    }

    static XmlElement chunk(const JsonValue& holder, std::string_view x, std::string_view y) {
        XmlElement made{.name = "chunk", .line = holder.line, .text = cellText(holder.find("data"))};
        addAttribute(made, "x", holder.find(x));
        addAttribute(made, "y", holder.find(y));
        addAttribute(made, "width", holder.find("width"));
        addAttribute(made, "height", holder.find("height"));
        return made;
    }

    /// A tile layer's `<data>`.
    [[nodiscard]] XmlElement cells(const JsonValue& layer) const {
        const JsonValue* data = layer.find("data");
        const JsonValue* encoding = layer.find("encoding");
        XmlElement made{.name = "data", .line = (data != nullptr ? *data : layer).line};
        if (encoding != nullptr && !encoding->text.empty()) {
            addAttribute(made, "encoding", encoding);
        } else {
            made.attributes.push_back({"encoding", "csv", made.line});
        }
        addAttribute(made, "compression", layer.find("compression"));
        if (const JsonValue* chunks = layer.find("chunks")) {
            for (const JsonValue& each : required(*chunks, JsonKind::List, "chunks").items) {
                made.children.push_back(chunk(each, "x", "y"));
            }
        } else if (data != nullptr && layer.find("startx") != nullptr) {
            made.children.push_back(chunk(layer, "startx", "starty"));
        } else {
            made.text = cellText(data);
        }
        return made;
    }

    /// Adds the tiles' properties, which old files keep apart from the tiles.
    void addOldTileProperties(XmlElement& tileset, const JsonValue& object) const {
        const JsonValue* types = object.find("tilepropertytypes");
        std::map<std::string_view, const JsonValue*> typesById;
        for (const JsonValue& each : types != nullptr ? std::span(types->items) : std::span<const JsonValue>()) {
            typesById[each.key] = &each;
        }
        std::map<std::string, std::size_t> indices;
        for (std::size_t index = 0; index < tileset.children.size(); ++index) {
            if (const XmlElement& child = tileset.children[index]; child.name == "tile" && !child.attributes.empty()) {
                indices[child.attributes.back().value] = index;
            }
        }
        for (const JsonValue& each : object.itemsOf("tileproperties")) {
            const auto [index, isNew] = indices.try_emplace(each.key, tileset.children.size());
            if (isNew) {
                tileset.children.push_back({"tile", each.line, {{"id", each.key, each.line}}});
            }
            tileset.children[index->second].children.push_back(properties(each, typesById[each.key]));
        }
    }

    /// A property or a list's item, from an object that has its `type` and its `value`.
    [[nodiscard]] XmlElement typed(const std::string& name, const JsonValue& object) const {
        const JsonValue absent{.line = object.line};
        const JsonValue* value = required(object, JsonKind::Object, "a property").find("value");
        XmlElement made = valued(name, value != nullptr ? *value : absent, object.find("type"));
        addAttribute(made, "name", object.find("name"));
        addAttribute(made, "propertytype", object.find("propertytype"));
        return made;
    }

    /// A property or a list's item, from its value alone. `type` is null where the format leaves that out.
    [[nodiscard]] XmlElement valued(const std::string& name, const JsonValue& value, const JsonValue* type) const {
        XmlElement made{.name = name, .line = value.line};
        if (type != nullptr && (isScalar(value) || isOneOf(type->text, {"class", "list"}))) {
            addAttribute(made, "type", type);
        } else {
            made.attributes = {{"type", guessedType(value), value.line}, {std::string(kGuessedMark), "", value.line}};
        }
        if (value.kind == JsonKind::Object) {
            made.children.push_back(properties(value, nullptr));
        } else if (value.kind == JsonKind::List) {
            for (const JsonValue& item : value.items) {
                const bool isTyped = item.find("type") != nullptr && item.find("value") != nullptr;
                made.children.push_back(isTyped ? typed("item", item) : valued("item", item, nullptr));
            }
        } else {
            addAttribute(made, "value", &value);
        }
        return made;
    }

    const std::string& file_;
};

} // namespace

bool isJsonFile(const std::string& file) {
    return isOneOf(foldCase(extensionOf(file)), {"tmj", "tsj", "tj", "json"});
}

std::optional<XmlElement> parseTiledJson(const Source& source, std::string_view name, Diagnostics& diagnostics) try {
    const std::optional<JsonValue> root = parseJson(source, name == "map" ? "data" : "", diagnostics);
    if (!root) {
        return std::nullopt;
    }
    if (const JsonValue* type = root->find("type"); type != nullptr && !sameName(trim(type->text), name)) {
        throw Error(Location{source.file, type->line}, wrongValueMessage("type", name, type->text),
                    "a map is saved as .tmj, a tileset as .tsj and a template as .tj");
    }
    return JsonToXml(source.file).element(*root, std::string(name));
} catch (const Error& error) {
    diagnostics.report(error.diagnostic());
    return std::nullopt;
}

XmlElement propertiesElement(const JsonValue& list, const std::string& file) {
    return JsonToXml(file).properties(list, nullptr);
}

} // namespace weft::tiled
