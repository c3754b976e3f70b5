// Reads the classes of a project. Tiled's other files hold only the members that were set.
#include "tiled_json.hpp"
#include "tiled_xml.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace weft::tiled {
namespace {

/// The most members of one class, with those of the classes and lists in it.
constexpr std::size_t kMaxClassMembers = 1000;
constexpr std::size_t kMaxClassDepth = 32;

std::size_t memberCount(const CustomProperties& members) {
    std::size_t count = members.size();
    for (const CustomProperty& member : members) {
        count += memberCount(member.members);
    }
    return count;
}

void markAsDefaults(CustomProperties& members) {
    for (CustomProperty& member : members) {
        member.isDefault = true;
        markAsDefaults(member.members);
    }
}

/// Completes each class once, after the classes of its members.
struct ClassCompleter {
    /// A class that contains itself, which the editor forbids, finds itself gone from those that wait.
    void complete(const std::string& name, std::size_t depth) {
        auto node = waiting.extract(name);
        if (!node) {
            return;
        }
        CustomProperties& members = node.mapped();
        completeClassesIn(members, depth);
        std::size_t count = 0;
        for (CustomProperty& member : members) {
            member = project.completed({member}).front();
            count += 1 + memberCount(member.members);
            if (count > kMaxClassMembers || depth >= kMaxClassDepth) {
                diagnostics.warning(
                    member.where,
                    fmt::format(
                        "the class {} is past the limit of {} members or of {} deep, so its defaults are not used",
                        name, kMaxClassMembers, kMaxClassDepth));
                return;
            }
        }
        markAsDefaults(members);
        project.classes[name] = std::move(members);
    }

    void completeClassesIn(const CustomProperties& members, std::size_t depth) {
        for (const CustomProperty& member : members) {
            if (depth < kMaxClassDepth) {
                complete(member.className, depth + 1);
            }
            completeClassesIn(member.members, depth);
        }
    }

    Project& project;
    Diagnostics& diagnostics;
    std::map<std::string, CustomProperties> waiting;
};

CustomProperties readMembers(const JsonValue& list, const std::string& file, Diagnostics& diagnostics) try {
    const XmlElement members = propertiesElement(list, file);
    return readProperties(Element(members, file, diagnostics));
} catch (const Error& error) {
    diagnostics.report(error.diagnostic());
    return {};
}

} // namespace

std::optional<Project> Project::load(const Source& source, Diagnostics& diagnostics) {
    const std::optional<JsonValue> root = parseJson(source, diagnostics);
    if (!root) {
        return std::nullopt;
    }
    Project project;
    ClassCompleter completer{project, diagnostics};
    for (const JsonValue& type : root->itemsOf("propertyTypes")) {
        const JsonValue* name = type.find("name");
        const JsonValue* list = type.find("members");
        if (name == nullptr || name->text.empty() || list == nullptr) {
            continue;
        }
        // The class may be one that no map uses.
        Diagnostics faults;
        CustomProperties members = readMembers(*list, source.file, faults);
        if (const Diagnostic* fault = faults.firstError()) {
            diagnostics.warning(fault->where, fault->message,
                                fmt::format("the defaults of {} are not used", name->text));
        } else {
            completer.waiting[name->text] = std::move(members);
        }
    }
    while (!completer.waiting.empty()) {
        completer.complete(std::string(completer.waiting.begin()->first), 0);
    }
    return project;
}

const CustomProperties& Project::membersOf(const std::string& className) const {
    static const CustomProperties kNone;
    const auto found = classes.find(className);
    return found != classes.end() ? found->second : kNone;
}

CustomProperties Project::completed(CustomProperties properties) const {
    for (CustomProperty& property : properties) {
        CustomProperties unset;
        for (const CustomProperty& declared : membersOf(property.type == "class" ? property.className : "")) {
            const auto given = std::ranges::find(property.members, declared.name, &CustomProperty::name);
            if (given == property.members.end()) {
                unset.push_back(declared);
            } else if (given->isTypeGuessed && given->isCompound() == declared.isCompound()) {
                given->type = declared.type;
                given->className = declared.className;
                given->isTypeGuessed = false;
            }
        }
        property.members = completed(std::move(property.members));
        std::ranges::move(unset, std::back_inserter(property.members));
    }
    return properties;
}

} // namespace weft::tiled
