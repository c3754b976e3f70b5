// Works out the type of each blackboard entry from the ports that use it.
#include "port_values.hpp"
#include "tree_plan.hpp"

#include <weft/core/names.hpp>

#include <fmt/core.h>

namespace weft::detail {
namespace {

class EntryTyping {
public:
    EntryTyping(TreePlan& plan, Diagnostics& diagnostics)
        : plan_(plan), diagnostics_(diagnostics), typedAt_(plan.entries.size()), isWritten_(plan.entries.size()) {}

    void run(bool isPart) {
        // A writer knows best what the entry holds, so writers go first.
        forEachUse([this](const PortBinding& use) {
            if (writes(use)) {
                isWritten_[use.entry] = true;
                inferType(use.entry, typeAsked(use), use.where);
            }
        });
        forEachUse([this](const PortBinding& use) { inferType(use.entry, typeAsked(use), use.where); });
        forEachUse([this](const PortBinding& use) { checkType(use); });
        for (std::size_t index = 0; index < plan_.entries.size(); ++index) {
            resolveInitialValue(index);
        }
        forEachUse([this](const PortBinding& use) { checkChoice(use); });
        for (const NodePlan& node : plan_.nodes) {
            if (node.isAssignment()) {
                checkAssignment(node.bindings[0], node.bindings[1], isPart);
            }
        }
        if (!isPart) {
            forEachUse([this](const PortBinding& use) { checkIsWritten(use); });
        }
    }

private:
    template <class Visit>
    void forEachUse(const Visit& visit) const {
        for (const NodePlan& node : plan_.nodes) {
            for (const PortBinding& binding : node.bindings) {
                if (binding.entry != PortBinding::kNone) {
                    visit(binding);
                }
            }
        }
    }

    static bool writes(const PortBinding& use) {
        return use.source == PortBinding::Source::Entry && use.port->direction != Port::Direction::Input;
    }

    static std::optional<ValueType> typeAsked(const PortBinding& use) {
        return use.source == PortBinding::Source::Entry ? use.port->type : ValueType::EntityRef;
    }

    void inferType(std::uint32_t entry, std::optional<ValueType> type, const Location& where) {
        if (type && !plan_.entries[entry].type) {
            plan_.entries[entry].type = type;
            typedAt_[entry] = where;
        }
    }

    void reportMismatch(const PortBinding& use, std::string_view what, ValueType type) {
        const EntryPlan& entry = plan_.entries[use.entry];
        const Location& origin = typedAt_[use.entry];
        diagnostics_.error(use.where,
                           fmt::format("{} has the type {}, but the entry {} has the type {}", what, typeName(type),
                                       entry.name, typeName(*entry.type)),
                           fmt::format("{} gives it that type", origin.file == use.where.file
                                                                    ? fmt::format("line {}", origin.line)
                                                                    : origin.text()));
    }

    void checkType(const PortBinding& use) {
        const std::optional<ValueType> asked = typeAsked(use);
        const std::optional<ValueType> held = plan_.entries[use.entry].type;
        const bool reads = !writes(use) || use.port->direction == Port::Direction::InOut;
        if (asked && ((reads && !isConvertibleForPort(*held, *asked)) ||
                      (writes(use) && !isConvertibleForPort(*asked, *held)))) {
            reportMismatch(use, use.source == PortBinding::Source::Entry ? use.port->name : "what stands before ->",
                           *asked);
        }
    }

    void resolveInitialValue(std::size_t index) {
        EntryPlan& entry = plan_.entries[index];
        if (!entry.initial) {
            return;
        }
        const std::string text = std::get<std::string>(*entry.initial);
        if (!isWritten_[index]) {
            entry.fixedText = text;
        }
        isWritten_[index] = true;
        if (entry.type) {
            checkText(entry, text, entry.where);
            // An entity's name stays text, and is looked up when it is read.
            entry.initial = convertForPort(text, *entry.type).value_or(text);
        } else if (const std::optional<Value> whole = parseValue(ValueType::SInt32, text)) {
            entry.initial = whole;
        } else {
            entry.initial = parseValue(ValueType::Float64, text).value_or(text);
        }
    }

    void checkText(const EntryPlan& entry, const std::string& text, const Location& where) {
        if (std::string fault = textFault(entry.name, *entry.type, text); !fault.empty()) {
            diagnostics_.error(where, std::move(fault));
        }
    }

    void checkChoice(const PortBinding& use) {
        const std::optional<KnownText> known = plan_.textOf(use);
        if (known && !use.port->choices.empty() && !findChoice(*use.port, known->text)) {
            diagnostics_.error(known->where, choiceFault(*use.port, known->text));
        }
    }

    void checkAssignment(const PortBinding& from, const PortBinding& to, bool isPart) {
        const EntryPlan* source = from.source == PortBinding::Source::Entry ? &plan_.entries[from.entry] : nullptr;
        if (source != nullptr && !source->type && !isWritten_[from.entry] && !isPart) {
            diagnostics_.reportWithHint(
                {Severity::Error, from.where, fmt::format("there is no entry {}", source->name)},
                [&] { return hintFor(*source); });
            isWritten_[from.entry] = true;
        }
        if (to.source != PortBinding::Source::Entry || !plan_.entries[to.entry].type) {
            return;
        }
        const EntryPlan& target = plan_.entries[to.entry];
        if (const std::optional<KnownText> known = plan_.textOf(from)) {
            checkText(target, known->text, known->where);
        } else if (source != nullptr && source->type && source->type != ValueType::String &&
                   !isConvertibleForPort(*source->type, *target.type)) {
            reportMismatch(to, source->name, *source->type);
        }
    }

    void checkIsWritten(const PortBinding& use) {
        if (!isWritten_[use.entry]) {
            const EntryPlan& entry = plan_.entries[use.entry];
            diagnostics_.reportWithHint(
                {Severity::Warning, use.where, fmt::format("nothing writes the entry {}", entry.name)},
                [&] { return hintFor(entry); });
        }
    }

    [[nodiscard]] std::string hintFor(const EntryPlan& entry) const {
        std::vector<std::string> written;
        for (std::size_t index = 0; index < plan_.entries.size(); ++index) {
            if (isWritten_[index]) {
                written.push_back(plan_.entries[index].name);
            }
        }
        std::string hint = didYouMean(nearestNames(entry.name, written));
        if (!hint.empty()) {
            return hint;
        }
        return entry.name.find('/') != std::string::npos ? "give it as an attribute of the SubTree"
                                                         : fmt::format("a property is written {{.{}}}", entry.name);
    }

    TreePlan& plan_;
    Diagnostics& diagnostics_;
    std::vector<Location> typedAt_;
    std::vector<bool> isWritten_;
};

} // namespace

std::optional<KnownText> TreePlan::textOf(const PortBinding& use) const {
    using Source = PortBinding::Source;
    if (const auto* text = std::get_if<std::string>(&use.literal); text != nullptr && use.source == Source::Literal) {
        return KnownText{*text, use.where};
    }
    if (use.source == Source::EntityName) {
        return KnownText{use.entity, use.where};
    }
    const EntryPlan* entry = use.source == Source::Entry ? &entries[use.entry] : nullptr;
    return entry != nullptr && entry->fixedText ? std::optional(KnownText{*entry->fixedText, entry->where})
                                                : std::nullopt;
}

void typeEntries(TreePlan& plan, bool isPart, Diagnostics& diagnostics) {
    EntryTyping(plan, diagnostics).run(isPart);
}

} // namespace weft::detail
