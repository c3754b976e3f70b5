// The attributes by which a model narrows the values of a property: `min`, `max`, `words`, `kind` and the rest.
#pragma once

#include <weft/text/xml.hpp>
#include <weft/world/property_text.hpp>

namespace weft::detail {

/// The attributes of that kind that a `<property>` has.
[[nodiscard]] std::vector<RuleText> readRuleTexts(XmlReader& element);

/// Gives a model's property the rule that its element declares, if any. Reports each attribute that is faulty.
void addDeclaredRule(AuthoredValue& declared, const PropertyText& property, const std::string& file,
                     Diagnostics& diagnostics);

/// Gives a property the rules of one that it replaces, if that has the same type.
void inheritRules(AuthoredValue& property, const AuthoredValue& replaced);

/// Reports, at its place, a value from a file that the rules of `declared` do not allow.
void checkAuthored(const AuthoredValue& given, const AuthoredValue& declared, Severity severity,
                   Diagnostics& diagnostics);

} // namespace weft::detail
