#include "record_coder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <span>

namespace weft::detail {
namespace {

/// No record, and no item of a list, takes more memory than this, apart from its texts and lists.
constexpr std::size_t kItemBytes = 256;
constexpr std::size_t kServicesPerMask = 8;

template <class Variant, std::size_t... Index>
Variant alternativeAt(std::size_t index, std::index_sequence<Index...> /*all*/) {
    Variant variant;
    static_cast<void>(((index == Index && (variant.template emplace<Index>(), true)) || ...));
    return variant;
}

} // namespace

template <class T>
void RecordCoder::code(T& plain) {
    static_assert(std::is_trivially_copyable_v<T>);
    codeBytes(&plain, sizeof(T), Substream::Structure);
}

template <class T>
void RecordCoder::code(std::optional<T>& optional) {
    if (codeBounded(2, optional ? 1 : 0) != 0) {
        code(optional ? *optional : optional.emplace());
    }
}

template <class T>
void RecordCoder::code(std::vector<T>& list) {
    list.resize(length(list.size()));
    for (T& item : list) {
        code(item);
    }
}

/// Each key is stored without the prefix that it shares with the key before.
template <class T>
void RecordCoder::code(Assoc<T>& map) {
    std::string key;
    auto entry = map.begin();
    for (std::size_t left = length(map.size()); left > 0; --left) {
        std::string rest = isReading_ ? "" : (entry++)->first;
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, rest).in1 - key.begin());
        key.resize(codeBounded(key.size() + 1, shared));
        chargeMemory(key.size());
        code(rest.erase(0, shared));
        code(map[key.append(rest)]);
    }
}

template <class... Ts>
void RecordCoder::code(std::variant<Ts...>& variant) {
    if (const std::size_t index = codeBounded(sizeof...(Ts), variant.index()); isReading_) {
        variant = alternativeAt<std::variant<Ts...>>(index, std::index_sequence_for<Ts...>());
    }
    std::visit([this](auto& held) { this->code(held); }, variant);
}

void RecordCoder::write(Record record) {
    chargeMemory(kItemBytes);
    code(record);
}

std::optional<Record> RecordCoder::read(BlockReader& blocks) {
    isReading_ = true;
    while (in_.front().empty()) {
        if (!blocks.next(in_)) {
            return std::nullopt;
        }
    }
    chargeMemory(kItemBytes);
    Record record;
    code(record);
    return record;
}

/// Counts memory against the limit for one segment. Writing counts too, so that nothing is written that cannot be read.
void RecordCoder::chargeMemory(std::size_t bytes) {
    segmentBytes_ += bytes;
    if (segmentBytes_ > kMaxSegmentBytes) {
        throw Error(fmt::format("one step passes the limit of {} MB in memory", kMaxSegmentBytes >> 20U));
    }
}

std::size_t RecordCoder::codeBounded(std::size_t limit, std::size_t value) {
    if (isReading_) {
        value = takeVarint(in_.front());
    } else {
        putVarint(out_.front(), value);
    }
    if (value >= limit) {
        throw Error(fmt::format("a record has {} where the most is {}", value, limit - 1));
    }
    return value;
}

std::size_t RecordCoder::length(std::size_t value) {
    value = codeBounded(kMaxSegmentBytes, value);
    chargeMemory(value * kItemBytes);
    return value;
}

void RecordCoder::codeBytes(void* bytes, std::size_t size, Substream substream) {
    if (isReading_) {
        std::memcpy(bytes, takeBytes(in_.at(static_cast<std::size_t>(substream)), size).data(), size);
    } else {
        out_.at(static_cast<std::size_t>(substream)).append(static_cast<const char*>(bytes), size);
    }
}

void RecordCoder::codeFloat(float& value, FloatCoder& series, FloatDictionary& dictionary, Substream substream) {
    const auto indices = static_cast<std::size_t>(substream);
    const auto newNumbers = static_cast<std::size_t>(Substream::NewNumbers);
    if (isReading_) {
        value = series.take(dictionary, in_.at(indices), in_.at(newNumbers));
    } else {
        series.put(value, dictionary, out_.at(indices), out_.at(newNumbers));
    }
}

void RecordCoder::code(std::string& text) {
    const std::size_t size = codeBounded(kMaxSegmentBytes, text.size());
    chargeMemory(size);
    if (isReading_) {
        text = takeBytes(in_.front(), size);
    } else {
        out_.front() += text;
    }
}

void RecordCoder::code(Control& control) {
    const auto known = static_cast<std::size_t>(std::ranges::find(controls_, control) - controls_.begin());
    const std::size_t place = codeBounded(std::min(controls_.size() + 1, kControlNames.size()), known);
    if (place == controls_.size()) {
        std::string name(control.name());
        code(name);
        const std::optional<Control> found = Control::find(name);
        if (!found) {
            throw Error("an event has a control that this Weft does not know");
        }
        controls_.push_back(*found);
    }
    control = controls_[place];
}

void RecordCoder::code(RunSetup& setup) {
    fields(setup.weftVersion, setup.overrides, setup.settings, setup.plugins);
    const std::size_t flags = codeBounded(4, (setup.isDetailed ? 1U : 0U) | (setup.isSoak ? 2U : 0U));
    setup.isDetailed = (flags & 1U) != 0;
    setup.isSoak = (flags & 2U) != 0;
}

void RecordCoder::code(LayoutKey& key) {
    // A place with no key is stored with the place itself as its key.
    Control named = key.key.value_or(key.place);
    fields(key.place, named, key.label);
    key.key = named != key.place ? std::optional(named) : std::nullopt;
}

void RecordCoder::code(DeviceEvent& event) {
    using enum DeviceEvent::Type;
    event.type = static_cast<DeviceEvent::Type>(
        codeBounded(static_cast<std::size_t>(Layout) + 1, static_cast<std::size_t>(event.type)));
    if (event.type == Change) {
        code(event.control);
    }
    if (event.type == Plug || event.type == Unplug || (event.type == Change && event.control.isOnPad())) {
        event.pad = static_cast<int>(codeBounded(kMaxPads + 1, static_cast<std::size_t>(event.pad)));
    }
    if (event.type == Change && event.control.isAxis()) {
        codeFloat(event.value, axes_[{event.control.index(), event.pad}], axisDictionary_, Substream::Axes);
    } else if (event.type == Change) {
        event.value = static_cast<float>(codeBounded(2, event.value != 0 ? 1 : 0));
    } else if (event.type == Move) {
        codeFloat(event.position.x, pointer_[0], pointerDictionaries_[0], Substream::Pointer);
        codeFloat(event.position.y, pointer_[1], pointerDictionaries_[1], Substream::Pointer);
    } else if (event.type == Wheel) {
        code(event.value);
    } else if (event.type == Text) {
        code(event.text);
    } else if (event.type == Layout) {
        code(event.layout);
    }
    event.validate();
}

void RecordCoder::codeNewServices(const StateChecksum& check) {
    std::vector<std::string> names;
    for (const auto& [name, byte] : check.services) {
        if (std::ranges::find(services_, name, &decltype(services_)::value_type::first) == services_.end()) {
            names.push_back(name);
        }
    }
    code(names);
    for (std::string& name : names) {
        if (services_.size() == kMaxServices || name.size() > kItemBytes) {
            throw Error(fmt::format("there are more than {} services, or one has a name of over {} bytes", kMaxServices,
                                    kItemBytes));
        }
        services_.emplace_back(std::move(name), 0);
    }
}

/// A mask says which services' bytes have changed, and only those follow.
void RecordCoder::code(StateChecksum& check) {
    codeBytes(&check.hash, StateChecksum::kHashBytes, Substream::Hashes);
    codeNewServices(check);
    for (std::size_t first = 0; first < services_.size(); first += kServicesPerMask) {
        const auto some = std::span(services_).subspan(first, std::min(kServicesPerMask, services_.size() - first));
        std::uint8_t mask = 0;
        for (std::size_t bit = 0; !isReading_ && bit < some.size(); ++bit) {
            const std::uint8_t byte = check.services[some[bit].first];
            if (std::exchange(some[bit].second, byte) != byte) {
                mask |= static_cast<std::uint8_t>(1U << bit);
            }
        }
        code(mask);
        for (std::size_t bit = 0; bit < some.size(); ++bit) {
            if ((mask & (1U << bit)) != 0) {
                codeBytes(&some[bit].second, 1, Substream::Hashes);
            }
            if (some[bit].second != 0) {
                check.services.insert(some[bit]);
            }
        }
    }
    segmentBytes_ = 0;
}

} // namespace weft::detail
