#pragma once

#include "tree_plan.hpp"

namespace weft::detail {

/// The keys of one use of one tree. They are all resolved here, so a running tree looks up no key.
class BlackboardScope {
public:
    /// The scope of the root tree.
    explicit BlackboardScope(std::vector<EntryPlan>& entries) : entries_(entries) {}
    /// The scope of a subtree. With `sharesKeys`, a key that is not remapped is the outer scope's.
    BlackboardScope(BlackboardScope& outer, std::string prefix, bool sharesKeys)
        : entries_(outer.entries_), outer_(&outer), prefix_(std::move(prefix)), sharesKeys_(sharesKeys) {}

    /// Applies an attribute of the SubTree: an alias of something outside, or a first value. Throws if it is faulty.
    void remap(const std::string& key, const std::string& text, const Location& where);
    /// Connects a port to what its text names. Throws if that does not suit the port.
    [[nodiscard]] PortBinding bind(const Port& port, const std::string& text, const Location& where);

private:
    /// The entry or the property that the text between braces names.
    [[nodiscard]] PortBinding resolve(std::string_view reference, const Location& where);
    [[nodiscard]] PortBinding lookUp(const std::string& key, const Location& where);
    PortBinding addEntry(const std::string& key, const Location& where);

    std::vector<EntryPlan>& entries_;
    BlackboardScope* outer_ = nullptr;
    std::string prefix_;
    bool sharesKeys_ = false;
    std::map<std::string, PortBinding> keys_;
};

} // namespace weft::detail
