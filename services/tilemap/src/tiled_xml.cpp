#include "tiled_xml.hpp"

#include "tiled_json.hpp"

#include <weft/core/names.hpp>
#include <weft/core/value_range.hpp>
#include <weft/text/name_lists.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

namespace weft::tiled {
namespace {

constexpr std::size_t kMaxObjectPoints = 4096;

void checkPropertyValue(const CustomProperty& property, Diagnostics& diagnostics) {
    const auto require = [&](bool isValid, const std::string& expected) {
        if (!isValid) {
            diagnostics.error(property.where, wrongValueMessage(property.name, expected, property.value));
        }
    };
    if (property.type == "int" || property.type == "object") {
        require(parse<std::int32_t>(property.value).has_value(), expectedText<std::int32_t>());
    } else if (property.type == "float") {
        require(parse<float>(property.value).has_value(), expectedText<float>());
    } else if (property.type == "bool") {
        require(parse<bool>(property.value).has_value(), "true or false");
    } else if (property.type == "color") {
        require(property.value.empty() || parseHexColor(property.value), "a colour such as #ff204080");
    }
}

CustomProperty readProperty(Element& element, std::string name) {
    static const std::vector<std::string> kTypes{"string", "int",    "float", "bool", "color",
                                                 "file",   "object", "class", "list"};
    CustomProperty property{std::move(name),
                            kTypes[element.word("type", kTypes)],
                            element.get("value").value_or(element.text()),
                            {},
                            element.where("value"),
                            element.get("propertytype").value_or(""),
                            element.get(kGuessedMark).has_value()};
    element.forEachChild({"properties", "item"}, [&property](Element& child) {
        if (child.is("item")) {
            property.members.push_back(readProperty(child, indexKey(property.members.size())));
        } else {
            property.members = readProperties(child);
        }
    });
    checkPropertyValue(property, element.diagnostics());
    return property;
}

std::vector<Pixel> readPoints(Element& element) {
    const std::string text = element.require("points");
    const std::vector<std::string_view> pairs = split(text, " \t\n");
    if (pairs.size() > kMaxObjectPoints) {
        element.diagnostics().error(element.where(), fmt::format("this shape has {} points, and the limit is {}",
                                                                 pairs.size(), kMaxObjectPoints));
        return {};
    }
    std::vector<Pixel> points;
    for (const std::string_view pair : pairs) {
        const std::optional<Vec2> point = parse<Vec2>(pair);
        if (!point) {
            element.diagnostics().error(element.where("points"), wrongValueMessage("each point", "x,y", pair));
            return {};
        }
        points.emplace_back(*point);
    }
    return points;
}

TextBox readTextBox(Element& element) {
    TextBox box{.text = element.text(), .wraps = element.get<bool>("wrap").value_or(false)};
    box.style.size = static_cast<float>(element.integer("pixelsize", 1, 4096, 16));
    box.color = element.color("color").value_or(box.color);
    box.verticalAlign = static_cast<float>(element.word("valign", {"top", "center", "bottom"})) / 2;
    const std::size_t align = element.word("halign", {"left", "center", "right", "justify"});
    box.style.align = static_cast<Align>(align % 3);
    std::vector<std::string> lost(align == 3 ? 1 : 0, "justified lines");
    for (const char* style : {"bold", "italic", "underline", "strikeout"}) {
        if (element.get<bool>(style).value_or(false)) {
            lost.emplace_back(style);
        }
    }
    if (!element.get<bool>("kerning").value_or(true)) {
        lost.emplace_back("kerning turned off");
    }
    if (!lost.empty()) {
        element.diagnostics().warning(element.where(), fmt::format("this text is drawn without: {}", join(lost)),
                                      "for another face, give the object a file property called Font");
    }
    if (const auto family = element.get("fontfamily")) {
        element.diagnostics().note(element.where(), fmt::format("the system's font {} is not used", *family),
                                   "text is drawn in the object's Font, or else in Weft Sans");
    }
    return box;
}

} // namespace

bool isEditorResource(std::string_view path) {
    return path.starts_with(":/") || path.starts_with("qrc:") || path.starts_with("ext:");
}

std::string indexKey(std::size_t index) {
    return fmt::format("{:04}", index);
}

std::optional<ColorA> parseHexColor(std::string_view text) {
    text = trim(text);
    text.remove_prefix(text.starts_with('#') ? 1 : 0);
    std::uint32_t bits = 0;
    const char* end = text.data() + text.size();
    if ((text.size() != 6 && text.size() != 8) || std::from_chars(text.data(), end, bits, 16).ptr != end) {
        return std::nullopt;
    }
    const auto part = [bits](unsigned shift) { return static_cast<float>(bits >> shift & 0xFFU) / 255; };
    return ColorA{part(16), part(8), part(0), text.size() == 8 ? part(24) : 1};
}

void Element::forEachChild(const std::vector<std::string>& names, const std::function<void(Element&)>& read,
                           const std::vector<std::string>& ignored) const {
    for (const XmlElement& each : source_->children) {
        Element child(each, *fileName_, diagnostics());
        const auto isIt = [&child](const std::string& name) { return child.is(name); };
        if (std::ranges::any_of(names, isIt)) {
            read(child);
            child.reportUnknownAttributes(Severity::Warning);
        } else if (std::ranges::none_of(ignored, isIt)) {
            diagnostics().warning(child.where(),
                                  fmt::format("<{}> inside <{}> is unknown, and is left out", each.name, source_->name),
                                  didYouMean(nearestNames(each.name, names)));
        }
    }
}

int Element::integer(std::string_view name, int least, int most, std::optional<int> fallback) {
    const std::optional<std::string> text = fallback ? get(name) : require(name);
    const std::optional<std::int32_t> number = text ? parse<std::int32_t>(*text) : std::nullopt;
    const bool isValid = number && *number >= least && *number <= most;
    if (text && !isValid && (fallback || !text->empty())) {
        diagnostics().error(where(name),
                            wrongValueMessage(name, fmt::format("a whole number from {} to {}", least, most), *text));
    }
    return isValid ? *number : fallback.value_or(least);
}

Pixel Element::pair(std::string_view x, std::string_view y, double fallback) {
    const auto part = [&](std::string_view name) {
        const double number = get<double>(name).value_or(fallback);
        if (!isCoordinate(number)) {
            diagnostics().error(where(name), wrongValueMessage(name, "a number within 1e9 of 0", *get(name)));
        }
        return number;
    };
    const double first = part(x);
    return {first, part(y)};
}

std::size_t Element::word(std::string_view name, const std::vector<std::string>& words) {
    const std::string text = get(name).value_or(words.front());
    const std::optional<std::size_t> found = detail::indexOfName(words, trim(text));
    if (!found) {
        diagnostics().error(where(name), wrongValueMessage(name, "one of " + join(words), text));
    }
    return found.value_or(0);
}

std::optional<ColorA> Element::color(std::string_view name) {
    const std::string text = get(name).value_or("");
    const std::optional<ColorA> parsed = parseHexColor(text);
    if (!parsed && !text.empty()) {
        diagnostics().error(where(name), wrongValueMessage(name, "a colour such as #204080", text));
    } else if (parsed && !trim(text).starts_with('#') && name != "trans") {
        diagnostics().warning(where(name), fmt::format("{} has no #, so it is not used, here or in Tiled", name));
        return std::nullopt;
    }
    return parsed;
}

std::string Element::className() {
    const std::string type(trim(get("type").value_or("")));
    const std::string name(trim(get("class").value_or("")));
    return name.empty() ? type : name;
}

std::optional<PathReference> Element::path(std::string_view name, const std::string& tag) {
    const std::string text(trim(get(name).value_or("")));
    return text.empty() ? std::nullopt : std::optional(PathReference{text, tag, where(name)});
}

bool readRoot(const Source& source, std::string_view name, Diagnostics& diagnostics,
              const std::function<void(Element&)>& read) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    if (const std::optional<XmlElement> xml =
            isJsonFile(source.file) ? parseTiledJson(source, name, diagnostics) : parseXml(source, diagnostics)) {
        if (Element root(*xml, source.file, diagnostics); root.expect(name)) {
            root.ignore({"version", "tiledversion"});
            read(root);
            root.reportUnknownAttributes(Severity::Warning);
        }
    }
    return diagnostics.errorCount() == errorsBefore;
}

CustomProperties readProperties(const Element& element) {
    CustomProperties properties;
    element.forEachChild({"property"},
                         [&](Element& child) { properties.push_back(readProperty(child, child.require("name"))); });
    return properties;
}

Object Object::withTemplate(const Object& model) const {
    Object object = *this;
    object.name = name.value_or("").empty() ? model.name : name;
    object.className = className.empty() ? model.className : className;
    object.size = size && size->x > 0 && size->y > 0 ? size : model.size;
    object.rotation = rotation ? rotation : model.rotation;
    object.isVisible = isVisible ? isVisible : model.isVisible;
    object.opacity = opacity ? opacity : model.opacity;
    object.tile = tile ? tile : model.tile;
    if (!shapeKind) {
        object.shapeKind = model.shapeKind;
        object.points = model.points;
        object.text = model.text;
    }
    object.properties.insert(object.properties.begin(), model.properties.begin(), model.properties.end());
    return object;
}

Object readObject(Element& element) {
    Object object{.id = element.get<std::uint32_t>("id").value_or(0),
                  .name = element.get("name"),
                  .className = element.className(),
                  .position = element.pair("x", "y"),
                  .rotation = element.get<float>("rotation"),
                  .isVisible = element.get<bool>("visible"),
                  .opacity = element.get<float>("opacity"),
                  .tile = Tile::ofBits(element.get<std::uint32_t>("gid").value_or(0)),
                  .templateFile = element.path("template", Template::kTag),
                  .where = element.where()};
    if (object.name) {
        object.name = std::string(trim(*object.name));
    }
    if (const Pixel size = element.pair("width", "height"); size != Pixel(0)) {
        object.size = size;
    }
    // After the first, in the order of ShapeKind.
    static const std::vector<std::string> kParts{"properties", "ellipse",  "capsule", "point",
                                                 "polygon",    "polyline", "text"};
    element.forEachChild(kParts, [&object](Element& child) {
        if (child.is("properties")) {
            object.properties = readProperties(child);
            return;
        }
        object.shapeKind = static_cast<ShapeKind>(detail::indexOfName(kParts, child.source().name).value_or(0));
        if (object.shapeKind == ShapeKind::Text) {
            object.text = readTextBox(child);
        } else if (object.shapeKind == ShapeKind::Polygon || object.shapeKind == ShapeKind::Polyline) {
            object.points = readPoints(child);
        }
    });
    return object;
}

std::optional<ImageUse> readImage(Element& element) {
    std::optional<PathReference> file = element.path("source", "image");
    // Tiled's JSON has -1 for an image that it could not open.
    const Cell size =
        glm::max(Cell{element.integer("width", -1, kMaxCell, 0), element.integer("height", -1, kMaxCell, 0)}, 0);
    const std::optional<ColorA> clear = element.color("trans");
    element.ignore({"format"});
    std::shared_ptr<const std::string> embedded;
    element.forEachChild({"data"}, [&](Element& data) {
        data.ignore({"encoding"});
        try {
            embedded = file ? nullptr : std::make_shared<const std::string>(decodeBase64(data.text()));
            file = file.value_or(PathReference{"the image inside the file", "", element.where()});
        } catch (const Error& error) {
            data.diagnostics().error(data.where(), error.diagnostic().message);
        }
    });
    if (!file) {
        return std::nullopt;
    }
    const auto byte = [](float part) { return static_cast<std::uint8_t>(std::lround(part * 255)); };
    return ImageUse{*file, size,
                    clear ? std::optional(Texel{byte(clear->r), byte(clear->g), byte(clear->b), 255}) : std::nullopt,
                    embedded};
}

} // namespace weft::tiled
