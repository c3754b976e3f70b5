#include "entity_store.hpp"

#include <weft/world/column.hpp>

#include <fmt/core.h>

#include <array>
#include <bit>
#include <cstring>

namespace weft::detail {
namespace {

template <class T>
using Page = std::array<T, Column::kPageSize>;

/// Calls `body` with a null pointer to the C++ type of `type`.
template <class Body>
void withType(ValueType type, const Body& body) {
    [&]<std::size_t... Index>(std::index_sequence<Index...>) {
        static_cast<void>(((static_cast<std::size_t>(type) == Index &&
                            (body(static_cast<std::variant_alternative_t<Index, Value>*>(nullptr)), true)) ||
                           ...));
    }(std::make_index_sequence<std::variant_size_v<Value>>());
}

/// Memory that is not touched until it is used.
std::shared_ptr<void> allocateBlock(std::size_t bytes) {
    return {::operator new(bytes), [](void* block) { ::operator delete(block); }};
}

/// Not a template, so that the compiler makes one kind of control block and not nineteen.
std::shared_ptr<void> ownPage(const std::shared_ptr<void>& block, void* page, void (*destroy)(void*)) {
    return {page, [block, destroy](void* values) { destroy(values); }};
}

/// The most pages that are allocated together.
constexpr std::size_t kMaxBlockPages = 256;

/// Makes a page in a block of memory, which it keeps alive. It is a copy if there is an original.
template <class T>
std::shared_ptr<void> makePage(const std::shared_ptr<void>& block, std::size_t place, const void* original) {
    Page<T>* page = static_cast<Page<T>*>(block.get()) + place;
    original != nullptr ? std::construct_at(page, *static_cast<const Page<T>*>(original)) : std::construct_at(page);
    return ownPage(block, page, [](void* values) { std::destroy_at(static_cast<Page<T>*>(values)); });
}

template <class T>
bool isSameValue(const T& a, const T& b) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        // By its bits too, or a NaN would be a change in every phase.
        return a == b || std::memcmp(&a, &b, sizeof(T)) == 0; // NOLINT(*-memory-comparison, cert-*)
    } else {
        return a == b;
    }
}

template <class T>
void hashOne(StateVisitor& visitor, const T& value) {
    if constexpr (std::is_trivially_copyable_v<T>) {
        visitor.block({}, std::span(&value, 1));
    } else if constexpr (kIsAssoc<T>) {
        visitor.field({}, value.size());
        for (const auto& [key, entry] : value) {
            visitor.field({}, key);
            hashOne(visitor, entry);
        }
    } else if constexpr (std::is_same_v<T, AssetId>) {
        visitor.field({}, value.urn);
    } else if constexpr (std::is_same_v<T, AttachedNifAsset>) {
        visitor.field({}, value.text);
    } else {
        visitor.field({}, value);
    }
}

} // namespace

void Column::failFor(Entity entity) const {
    const ValueType actual = store_.columnOf(entity, name_).type();
    throw Error(fmt::format("{} of {} has the type {}, not {}", name_, store_.label(entity), typeName(actual),
                            typeName(type_)));
}

Value Column::get(std::uint32_t index) const {
    Value value;
    withType(type_, [&]<class T>(T* /*type*/) { value.emplace<T>(*read<T>(index)); });
    return value;
}

void Column::put(std::uint32_t index, Value value) {
    const std::uint32_t page = index / kPageSize;
    pages_.resize(std::max<std::size_t>(pages_.size(), page + 1));
    withType(type_, [&]<class T>(T* /*type*/) {
        if (!pages_[page]) {
            if (blockUsed_ == blockPages_) {
                blockPages_ = std::clamp<std::size_t>(2 * blockPages_, 1, kMaxBlockPages);
                block_ = allocateBlock(blockPages_ * sizeof(Page<T>));
                blockUsed_ = 0;
            }
            pages_[page] = makePage<T>(block_, blockUsed_++, nullptr);
        }
        static_cast<T*>(change(page))[index % kPageSize] = std::get<T>(std::move(value));
        holders_.set(index);
        // A first value is no change, but a write that follows it in the same phase is.
        if (const auto found = pageCopies_.find(page);
            found != pageCopies_.end() && !found->second.holders.test(index % kPageSize)) {
            found->second.holders.set(index % kPageSize);
            static_cast<T*>(found->second.values.get())[index % kPageSize] = *read<T>(index);
        }
    });
}

void Column::erase(std::uint32_t index) {
    withType(type_, [&]<class T>(T* /*type*/) { static_cast<T*>(change(index / kPageSize))[index % kPageSize] = T(); });
    holders_.reset(index);
    if (const auto found = pageCopies_.find(index / kPageSize); found != pageCopies_.end()) {
        found->second.holders.reset(index % kPageSize);
    }
}

void Column::closePages() {
    while (!openPages_.isEmpty()) {
        const auto last = static_cast<std::uint32_t>(openPages_.words().size() * EntityMask::kWordBits - 1) -
                          static_cast<std::uint32_t>(std::countl_zero(openPages_.words().back()));
        changedPages_.set(last);
        openPages_.reset(last);
    }
}

void Column::addRule(const ValueRule& rule, std::vector<Column*>& written) {
    const NumberRange range = rule.closedRange();
    range_ = {std::max(range_.min, range.min), std::min(range_.max, range.max)};
    hasOtherRules_ = hasOtherRules_ || rule.except || !rule.words.empty();
    if (!hasRules() && (hasOtherRules_ || range_ != NumberRange())) {
        written_ = &written;
        ++watchers_;
    }
}

std::vector<std::uint32_t> Column::takeSlotsToCheck() {
    std::vector<std::uint32_t> slots;
    for (std::uint32_t page = 0; !uncheckedPages_.isEmpty(); ++page) {
        if (!uncheckedPages_.test(page)) {
            continue;
        }
        uncheckedPages_.reset(page);
        withType(type_, [&]<class T>(T* /*type*/) {
            for (std::uint32_t first = page * kPageSize; first < (page + 1) * kPageSize;
                 first += EntityMask::kWordBits) {
                const T* values = read<T>(first);
                for (std::uint64_t left = holders_.word(first / EntityMask::kWordBits); left != 0; left &= left - 1) {
                    const auto offset = static_cast<std::uint32_t>(std::countr_zero(left));
                    if (hasOtherRules_ || !range_.contains(values[offset])) [[unlikely]] {
                        slots.push_back(first + offset);
                    }
                }
            }
        });
    }
    return slots;
}

void Column::open(std::uint32_t page) {
    if (hasRules() && !uncheckedPages_.test(page)) {
        if (uncheckedPages_.isEmpty()) {
            written_->push_back(this);
        }
        uncheckedPages_.set(page);
    }
    if (isTracked_) {
        openPages_.set(page);
    }
    copyIfWatched(page);
}

void* Column::change(std::uint32_t page) {
    if (isTracked_) {
        changedPages_.set(page);
    }
    copyIfWatched(page);
    return pages_[page].get();
}

void Column::copyIfWatched(std::uint32_t page) {
    if (watchers_ == (isTracked_ ? 1 : 0) + (hasRules() ? 1 : 0)) {
        return;
    }
    const auto [entry, isNew] = pageCopies_.try_emplace(page);
    if (!isNew) {
        return;
    }
    PageCopy& copy = entry->second;
    withType(type_, [&]<class T>(T* /*type*/) {
        copy.values = makePage<T>(allocateBlock(sizeof(Page<T>)), 0, pages_[page].get());
    });
    for (std::uint32_t offset = 0; offset < kPageSize; ++offset) {
        if (holders_.test(page * kPageSize + offset)) {
            copy.holders.set(offset);
        }
    }
}

void Column::takeChanges(const ChangeSink& sink) {
    for (const auto& entry : std::exchange(pageCopies_, {})) {
        const PageCopy& copy = entry.second;
        for (std::uint32_t offset = 0; offset < kPageSize; ++offset) {
            const std::uint32_t index = entry.first * kPageSize + offset;
            std::optional<Value> before;
            withType(type_, [&]<class T>(T* /*type*/) {
                const T& old = static_cast<const T*>(copy.values.get())[offset];
                if (copy.holders.test(offset) && holders_.test(index) && !isSameValue(old, *read<T>(index))) {
                    before.emplace(std::in_place_type<T>, old);
                }
            });
            if (before) {
                sink(index, std::move(*before), get(index));
            }
        }
    }
}

void Column::hash(StateVisitor& visitor) const {
    visitor.block(name_, holders_.words());
    for (std::uint32_t word = 0; word < holders_.words().size(); ++word) {
        const std::uint32_t first = word * EntityMask::kWordBits;
        const std::uint64_t bits = holders_.word(word);
        if (bits == 0) {
            continue;
        }
        withType(type_, [&]<class T>(T* /*type*/) {
            if constexpr (std::is_trivially_copyable_v<T>) {
                visitor.block({}, std::span(read<T>(first), EntityMask::kWordBits));
            } else {
                for (std::uint64_t left = bits; left != 0; left &= left - 1) {
                    hashOne(visitor, read<T>(first)[std::countr_zero(left)]);
                }
            }
        });
    }
}

} // namespace weft::detail
