// How a property is stored. Games use Property and Query, which read these columns in line.
#pragma once

#include <weft/core/state_visitor.hpp>
#include <weft/text/value_rule.hpp>
#include <weft/world/entity_mask.hpp>

#include <functional>
#include <map>
#include <memory>
#include <utility>

namespace weft::detail {

class EntityStore;

/// One property's values, by entity slot. They lie in pages that never move, so that spawning invalidates no reference,
/// and a rare property takes little memory. Only the world's own code makes a page, so none depends on a plugin.
class Column {
public:
    static constexpr std::uint32_t kPageSize = 512;
    /// Receives a slot, its old value and its new one.
    using ChangeSink = std::function<void(std::uint32_t, Value, Value)>;

    Column(std::string name, ValueType type, const EntityStore& store, const std::vector<std::uint32_t>& generations)
        : generations_(generations), name_(std::move(name)), type_(type), store_(store) {}

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] ValueType type() const { return type_; }
    [[nodiscard]] const EntityMask& holders() const { return holders_; }
    [[nodiscard, gnu::always_inline]] bool has(Entity entity) const {
        return holders_.test(entity.index) && generations_[entity.index] == entity.generation;
    }
    /// Throws an Error that says why the entity has no value here.
    [[noreturn]] void failFor(Entity entity) const;

    /// The value of a slot, and after it those of the rest of its page.
    template <class T>
    [[nodiscard]] const T* read(std::uint32_t index) const {
        return static_cast<const T*>(pages_[index / kPageSize].get()) + index % kPageSize;
    }
    /// The same, for values that may be changed.
    template <class T>
    [[nodiscard]] T* write(std::uint32_t index) {
        if (watchers_ > 0) [[unlikely]] {
            open(index / kPageSize);
        }
        return static_cast<T*>(pages_[index / kPageSize].get()) + index % kPageSize;
    }

    [[nodiscard]] Value get(std::uint32_t index) const;
    /// Sets a value of the column's type, and adds the slot if it had none.
    void put(std::uint32_t index, Value value);
    void erase(std::uint32_t index);

    /// Adds to the number of watches on the column; a negative count takes some away.
    void addWatchers(int count) { watchers_ += count; }
    /// Gives each value that differs from what it was at the last call, in slot order.
    void takeChanges(const ChangeSink& sink);
    /// From now on, notes which pages are written, for an index over the column.
    void trackWrites() { watchers_ += std::exchange(isTracked_, true) ? 0 : 1; }
    /// The pages that `write` has given out since `closePages`, whose values may change at any time.
    [[nodiscard]] const EntityMask& openPages() const { return openPages_; }
    /// Counts the open pages as changed. Call it where no system or handler is running.
    void closePages();
    /// The pages that have changed, but for open ones, since the last call.
    [[nodiscard]] EntityMask takeChangedPages() { return std::exchange(changedPages_, {}); }
    /// Takes in a rule that some of the entities have. From now on, `write` notes its pages for `takeSlotsToCheck`, and
    /// the column joins `written` when it has such a page.
    void addRule(const ValueRule& rule, std::vector<Column*>& written);
    [[nodiscard]] bool hasRules() const { return written_ != nullptr; }
    /// Whether a value may break one of those rules. It is quick, and only the entity's model can say for sure.
    [[nodiscard]] bool mayBreakRule(const Value& value) const { return hasOtherRules_ || !range_.contains(value); }
    /// The slots with such values, in the pages that `write` has given out since the last call.
    [[nodiscard]] std::vector<std::uint32_t> takeSlotsToCheck();
    /// Shows every value to a visitor that takes blocks.
    void hash(StateVisitor& visitor) const;

private:
    /// A watched page as it was before its first write. Comparing later keeps writes as cheap as plain stores.
    struct PageCopy {
        std::shared_ptr<void> values;
        EntityMask holders;
    };

    void open(std::uint32_t page);
    /// Prepares for a write that is over at once, and gives the page's values.
    [[nodiscard]] void* change(std::uint32_t page);
    void copyIfWatched(std::uint32_t page);

    std::vector<std::shared_ptr<void>> pages_;
    EntityMask holders_;
    const std::vector<std::uint32_t>& generations_;
    /// Above 0, `write` must note its page. Each watch counts 1, as do `trackWrites` and having rules.
    int watchers_ = 0;
    bool isTracked_ = false;
    /// Whether a rule asks for more than a range.
    bool hasOtherRules_ = false;
    /// What the ranges of all rules have in common.
    NumberRange range_;
    std::vector<Column*>* written_ = nullptr;
    EntityMask uncheckedPages_;
    EntityMask openPages_;
    EntityMask changedPages_;
    std::map<std::uint32_t, PageCopy> pageCopies_;
    /// New pages come from here, one after another, so that the processor can read ahead across them.
    std::shared_ptr<void> block_;
    std::size_t blockPages_ = 0;
    std::size_t blockUsed_ = 0;
    std::string name_;
    ValueType type_;
    const EntityStore& store_;
};

} // namespace weft::detail
