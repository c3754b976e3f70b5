// Reads and describes `.steering` files.
#include "desire_traits.hpp"

#include <weft/core/names.hpp>
#include <weft/text/name_lists.hpp>
#include <weft/text/xml.hpp>

#include <fmt/core.h>

#include <set>

namespace weft {
namespace {

/// Which of `words` an attribute holds. Anything else is reported.
std::optional<std::size_t> readChoice(XmlReader& xml, std::string_view name, const std::vector<std::string>& words) {
    const std::optional<std::string> text = xml.get(name);
    const std::optional<std::size_t> found = text ? detail::indexOfName(words, trim(*text)) : std::nullopt;
    if (text && !found) {
        xml.diagnostics().error(xml.where(name), fmt::format("there is no {} \"{}\"", name, *text),
                                suggest(*text, words));
    }
    return found;
}

/// A point in the plane may leave out its z.
std::optional<Vec3> parsePoint(std::string_view text) {
    const std::optional<Vec2> flat = parse<Vec2>(text);
    return flat ? Vec3(*flat, 0) : parse<Vec3>(text);
}

std::optional<Vec3> readPoint(XmlReader& xml, std::string_view name) {
    const std::optional<std::string> text = xml.get(name);
    const std::optional<Vec3> point = text ? parsePoint(*text) : std::nullopt;
    if (text && !point) {
        xml.diagnostics().error(xml.where(name), wrongValueMessage(name, expectedText<Vec3>(), *text));
    }
    return point;
}

std::vector<Vec3> readPoints(XmlReader& xml) {
    const std::string text = xml.require("Points");
    std::vector<Vec3> points;
    for (const std::string_view piece : split(text, ";")) {
        const std::optional<Vec3> point = parsePoint(piece);
        if (!point) {
            const std::string name = fmt::format("point {} of Points", points.size() + 1);
            xml.diagnostics().error(xml.where("Points"), wrongValueMessage(name, expectedText<Vec3>(), piece),
                                    "part the points with semicolons");
            break;
        }
        points.push_back(*point);
    }
    return points;
}

std::vector<double> readNumbers(XmlReader& xml, std::string_view name) {
    const std::string text = xml.get(name).value_or("");
    std::vector<double> numbers;
    for (const std::string_view piece : split(text, ",; \t\r\n")) {
        const std::optional<double> number = parse<double>(piece);
        if (!number) {
            xml.diagnostics().error(xml.where(name),
                                    wrongValueMessage(fmt::format("each of {}", name), "a number", piece));
            break;
        }
        numbers.push_back(*number);
    }
    return numbers;
}

template <class T>
void readSetting(XmlReader& xml, std::string_view name, T& field) {
    if constexpr (std::is_same_v<T, Vec3>) {
        field = readPoint(xml, name).value_or(field);
    } else if constexpr (std::is_same_v<T, std::optional<float>>) {
        field = xml.get<float>(name);
    } else if constexpr (std::is_assignable_v<T&, Angle>) {
        const std::optional<double> degrees = xml.get<double>(name);
        field = degrees ? Angle::degrees(*degrees) : field;
    } else {
        field = xml.get<T>(name).value_or(field);
    }
}

/// Runs work that throws for faulty data, and reports the fault at the element.
template <class Work>
void reportingAt(XmlReader& xml, const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        const Diagnostic& fault = error.diagnostic();
        xml.diagnostics().error(fault.where.file.empty() ? xml.where() : fault.where, fault.message, fault.hint);
    }
}

void readInput(XmlReader& xml, Desire& desire) {
    const std::size_t errorsBefore = xml.diagnostics().errorCount();
    const auto isValid = [&] { return xml.diagnostics().errorCount() == errorsBefore; };
    if (xml.is("Point")) {
        const std::optional<Vec3> position = readPoint(xml, "Position");
        const std::string entity(trim(xml.get("Entity").value_or("")));
        if (isValid() && position.has_value() != entity.empty()) {
            xml.diagnostics().error(xml.where(), "a Point needs either a Position or an Entity");
        }
        desire.points.push_back({position.value_or(Vec3(0)), entity, xml.where()});
    } else if (xml.is("Curve") && xml.get("Entity")) {
        EntityCurve curve{xml.require("Entity"), 1, desire.shapes.size(), xml.where()};
        readSetting(xml, "Degree", curve.degree);
        desire.entityCurves.push_back(std::move(curve));
    } else if (xml.is("Curve")) {
        CurveDefinition curve{1, readPoints(xml), readNumbers(xml, "Knots"), readNumbers(xml, "Weights")};
        readSetting(xml, "Degree", curve.degree);
        if (isValid()) {
            reportingAt(xml, [&] { desire.shapes.push_back(Nurbs::curve(curve)); });
        }
    } else {
        SurfaceDefinition surface{.points = readPoints(xml),
                                  .knotsU = readNumbers(xml, "KnotsU"),
                                  .knotsV = readNumbers(xml, "KnotsV"),
                                  .weights = readNumbers(xml, "Weights")};
        readSetting(xml, "DegreeU", surface.degreeU);
        readSetting(xml, "DegreeV", surface.degreeV);
        surface.countU = xml.require("CountU").empty() ? 0 : xml.get<std::uint32_t>("CountU").value_or(0);
        if (isValid()) {
            reportingAt(xml, [&] { desire.shapes.push_back(Nurbs::surface(surface)); });
        }
    }
    static_cast<void>(xml.children({}));
    xml.reportUnknownAttributes(Severity::Error);
}

void readTargets(XmlReader& xml, const detail::DesireTraits& traits, Desire& desire) {
    const std::optional<std::size_t> selection = readChoice(xml, "InputSelection", {"All", "Index"});
    const std::optional<std::uint32_t> index = xml.get<std::uint32_t>("InputIndex");
    if (selection == 0 && index) {
        xml.diagnostics().error(xml.where("InputIndex"), R"(InputIndex chooses one input, but InputSelection is "All")",
                                "leave out one of them");
    } else if (selection == 1 || index) {
        desire.inputIndex = index.value_or(0);
    }
    if (!traits.isFollowing && traits.inputs != detail::Inputs::Points) {
        desire.subTargets = static_cast<SubTargets>(readChoice(xml, "SubTargets", {"Uniform", "Knots"}).value_or(0));
    }
    for (XmlReader& input : xml.children({traits.inputElement()})) {
        readInput(input, desire);
    }
}

Desire readDesire(XmlReader& xml) {
    const std::size_t errorsBefore = xml.diagnostics().errorCount();
    Desire desire{.where = xml.where()};
    const auto type = xml.require("Type").empty() ? std::nullopt : readChoice(xml, "Type", desireNames());
    if (!type) {
        return desire;
    }
    desire.type = static_cast<DesireType>(*type);
    const detail::DesireTraits& traits = detail::traitsOf(desire.type);
    // Only the attributes that the type has are asked for, so that any other is reported.
    detail::forEachSetting(desire, [&xml](std::string_view name, auto& field) { readSetting(xml, name, field); });
    if (traits.seesAgents()) {
        desire.group = trim(xml.get("Group").value_or(""));
    }
    if (traits.inputs != detail::Inputs::None) {
        readTargets(xml, traits, desire);
    } else {
        static_cast<void>(xml.children({}));
    }
    xml.reportUnknownAttributes(Severity::Error);
    if (xml.diagnostics().errorCount() == errorsBefore) {
        reportingAt(xml, [&desire] { desire.validate(); });
    }
    return desire;
}

ModuleUse readModule(const XmlElement& element, const std::string& file, Diagnostics& diagnostics) {
    XmlReader xml(element, file, diagnostics);
    ModuleUse module{xml.require("Type"), {}, xml.where()};
    std::set<std::pair<std::optional<std::uint32_t>, std::string>> given;
    const auto addSettings = [&](const XmlElement& owner, std::string_view key, std::optional<std::uint32_t> agent) {
        for (const auto& [name, text, line] : owner.attributes) {
            if (sameName(name, key)) {
                continue;
            }
            if (!given.emplace(agent, foldCase(name)).second) {
                diagnostics.error({file, line}, fmt::format("{} is given twice{}", name,
                                                            agent ? fmt::format(" for agent {}", *agent) : ""));
            }
            module.settings.push_back({name, text, agent, {file, line}});
        }
    };
    addSettings(element, "Type", std::nullopt);
    static_cast<void>(xml.children({"Override"}));
    for (const XmlElement& child : element.children) {
        XmlReader one(child, file, diagnostics);
        if (one.is("Override") && !one.require("Agent").empty()) {
            static_cast<void>(one.children({}));
            if (const auto agent = one.get<std::uint32_t>("Agent")) {
                addSettings(child, "Agent", agent);
            }
        }
    }
    return module;
}

bool isWithinLimits(const XmlElement& root, const std::string& file, Diagnostics& diagnostics) {
    // Each part is a pass over every agent in every step, and even the smallest shape has tables of over 100 KB.
    constexpr std::size_t kMaxParts = 256;
    constexpr std::size_t kMaxShapes = 1024;
    if (root.children.size() > kMaxParts) {
        diagnostics.error({file, root.children[kMaxParts].line},
                          fmt::format("this file has more than the limit of {} desires and modules", kMaxParts));
        return false;
    }
    std::size_t shapes = 0;
    for (const XmlElement& part : root.children) {
        for (const XmlElement& input : part.children) {
            shapes += sameName(input.name, "Curve") || sameName(input.name, "Surface") ? 1U : 0U;
            if (shapes > kMaxShapes) {
                diagnostics.error(
                    {file, input.line},
                    fmt::format("this file has more than the limit of {} curves and surfaces", kMaxShapes));
                return false;
            }
        }
    }
    return true;
}

void describeDesire(const Desire& desire, StateVisitor& visitor) {
    const auto showLimit = [&visitor](std::string_view name, float limit) {
        limit == kUnlimited ? visitor.null(name) : visitor.field(name, limit);
    };
    visitor.field("type", detail::traitsOf(desire.type).name);
    visitor.field("priority", desire.priority);
    visitor.field("weight", desire.weight);
    visitor.field("inverse", desire.isInverse);
    showLimit("maxForce", desire.maxForce);
    showLimit("desiredSpeed", desire.desiredSpeed);
    showLimit("sensorRange", desire.sensorRange.value_or(kUnlimited));
    showLimit("sensorAngle", desire.sensorAngle ? static_cast<float>(desire.sensorAngle->inDegrees()) : kUnlimited);
    if (!desire.group.empty()) {
        visitor.field("group", desire.group);
    }
    visitor.list("inputs", [&] {
        for (const PointTarget& point : desire.points) {
            point.entity.empty() ? visitor.field({}, point.position) : visitor.field({}, point.entity);
        }
        for (const Nurbs& shape : desire.shapes) {
            visitor.object(
                {}, [&] { visitor.field(shape.isSurface() ? "area" : "length", static_cast<float>(shape.measure())); });
        }
        for (const EntityCurve& curve : desire.entityCurves) {
            visitor.field({}, curve.entity);
        }
    });
}

void describeModule(const ModuleUse& module, StateVisitor& visitor) {
    visitor.field("type", module.type);
    detail::showObjectList(visitor, "settings", module.settings,
                           [](const ModuleSetting& setting, StateVisitor& fields) {
                               setting.agent ? fields.field("agent", *setting.agent) : fields.null("agent");
                               fields.field("name", setting.name);
                               fields.field("value", setting.text);
                           });
}

} // namespace

std::optional<Steering> Steering::load(const Source& source, Diagnostics& diagnostics) {
    const std::size_t errorsBefore = diagnostics.errorCount();
    const std::optional<XmlElement> root = parseXml(source, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    XmlReader xml(*root, source.file, diagnostics);
    if (!xml.expect("Steering") || !isWithinLimits(*root, source.file, diagnostics)) {
        return std::nullopt;
    }
    Steering steering;
    if (const auto maxForce = xml.get<float>("MaxForce")) {
        steering.maxForce = *maxForce;
        reportingAt(xml, [&] { detail::requireRange({}, "MaxForce", *maxForce, 0); });
    }
    xml.reportUnknownAttributes(Severity::Error);
    for (XmlReader& child : xml.children({"Desire", "Module"})) {
        if (child.is("Desire")) {
            steering.desires.push_back(readDesire(child));
        }
    }
    for (const XmlElement& child : root->children) {
        if (sameName(child.name, "Module")) {
            steering.modules.push_back(readModule(child, source.file, diagnostics));
        }
    }
    return diagnostics.errorCount() == errorsBefore ? std::optional(std::move(steering)) : std::nullopt;
}

void Steering::describe(StateVisitor& visitor) const {
    visitor.object("counts", [&] {
        visitor.field("desires", desires.size());
        visitor.field("modules", modules.size());
    });
    maxForce == kUnlimited ? visitor.null("maxForce") : visitor.field("maxForce", maxForce);
    detail::showObjectList(visitor, "desires", desires, describeDesire);
    detail::showObjectList(visitor, "modules", modules, describeModule);
}

} // namespace weft
