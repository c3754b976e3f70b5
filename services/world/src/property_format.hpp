// The `<property>` element, which models and worlds share, and the attributes by which a model narrows its values:
// `min`, `max`, `words`, `kind` and the rest.
#pragma once

#include <weft/text/xml.hpp>
#include <weft/world/property_text.hpp>

#include <map>

namespace weft::detail {

/// The line of each property that a model or an entity has so far, by name.
using PropertyLines = std::map<std::string, int>;

/// Reads an element and adds it to `properties` and `lines`, unless it is faulty or they have its name already.
void readProperty(XmlReader& element, std::vector<PropertyText>& properties, PropertyLines& lines,
                  std::vector<RuleText> rules = {});

/// The property's value as a `type`. Reports each fault, and then gives nothing.
[[nodiscard]] std::optional<AuthoredValue> typeProperty(const PropertyText& property, ValueType type,
                                                        const std::string& file, Diagnostics& diagnostics);

/// The property's value as an `inherited`. One that declares another type is read as that, and converted if it can be.
[[nodiscard]] std::optional<AuthoredValue> typeOverride(const PropertyText& property, ValueType inherited,
                                                        const std::string& file, Diagnostics& diagnostics);

/// Gives a model's property the rule that its element declares, if any. Reports each attribute that is faulty.
void addDeclaredRule(AuthoredValue& declared, const PropertyText& property, const std::string& file,
                     Diagnostics& diagnostics);

/// Gives a property the rules of one that it replaces, if that has the same type.
void inheritRules(AuthoredValue& property, const AuthoredValue& replaced);

/// Reports, at its place, a value from a file that the rules of `declared` do not allow.
void checkAuthored(const AuthoredValue& given, const AuthoredValue& declared, Severity severity,
                   Diagnostics& diagnostics);

/// The names and ids of the entities that a value from a file refers to.
[[nodiscard]] std::vector<std::string> entityReferences(const AuthoredValue& authored);

/// Shows the properties as an object.
void describeProperties(const std::vector<PropertyText>& properties, StateVisitor& visitor);

/// Adds each value that is a URN, unless its property is declared to be something else.
void addReferences(const std::vector<PropertyText>& properties, const std::string& file,
                   std::vector<AssetReference>& references);

} // namespace weft::detail
