#include "record_coder.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

namespace weft::detail {
namespace {

/// No record, and no item of a list, takes more memory than this, apart from its texts and lists.
constexpr std::size_t kItemBytes = 256;
constexpr std::size_t kServicesAMask = 8;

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
    raw(&plain, sizeof(T), Lane::Structure);
}

template <class T>
void RecordCoder::code(std::optional<T>& optional) {
    if (below(2, optional ? 1 : 0) != 0) {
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

/// Each key leaves out the start that it shares with the one before.
template <class T>
void RecordCoder::code(Assoc<T>& map) {
    std::string key;
    auto entry = map.begin();
    for (std::size_t left = length(map.size()); left > 0; --left) {
        std::string rest = isReading_ ? "" : (entry++)->first;
        const auto shared = static_cast<std::size_t>(std::ranges::mismatch(key, rest).in1 - key.begin());
        key.resize(below(key.size() + 1, shared));
        spend(key.size());
        code(rest.erase(0, shared));
        code(map[key.append(rest)]);
    }
}

template <class... Ts>
void RecordCoder::code(std::variant<Ts...>& variant) {
    if (const std::size_t index = below(sizeof...(Ts), variant.index()); isReading_) {
        variant = alternativeAt<std::variant<Ts...>>(index, std::index_sequence_for<Ts...>());
    }
    std::visit([this](auto& held) { this->code(held); }, variant);
}

void RecordCoder::write(Record record) {
    spend(kItemBytes);
    code(record);
}

std::optional<Record> RecordCoder::read(BlockReader& blocks) {
    isReading_ = true;
    while (in_.front().empty()) {
        if (!blocks.next(in_)) {
            return std::nullopt;
        }
    }
    spend(kItemBytes);
    Record record;
    code(record);
    return record;
}

/// Writing counts too, so that nothing is written that cannot be read.
void RecordCoder::spend(std::size_t bytes) {
    spent_ += bytes;
    if (spent_ > kMaxMomentBytes) {
        throw Error(fmt::format("one step passes the limit of {} MB in memory", kMaxMomentBytes >> 20U));
    }
}

void RecordCoder::number(std::uint64_t& value) {
    if (isReading_) {
        value = takeVarint(in_.front());
    } else {
        putVarint(out_.front(), value);
    }
}

std::size_t RecordCoder::below(std::size_t limit, std::size_t value) {
    number(value);
    if (value >= limit) {
        throw Error(fmt::format("a record has {} where the most is {}", value, limit - 1));
    }
    return value;
}

std::size_t RecordCoder::length(std::size_t value) {
    value = below(kMaxMomentBytes, value);
    spend(value * kItemBytes);
    return value;
}

void RecordCoder::raw(void* bytes, std::size_t size, Lane lane) {
    if (isReading_) {
        std::memcpy(bytes, takeBytes(in_.at(static_cast<std::size_t>(lane)), size).data(), size);
    } else {
        out_.at(static_cast<std::size_t>(lane)).append(static_cast<const char*>(bytes), size);
    }
}

void RecordCoder::track(float& value, FloatTrack& series, FloatGrid& grid, Lane lane) {
    const auto places = static_cast<std::size_t>(lane);
    const auto newNumbers = static_cast<std::size_t>(Lane::NewNumbers);
    if (isReading_) {
        value = series.take(grid, in_.at(places), in_.at(newNumbers));
    } else {
        series.put(value, grid, out_.at(places), out_.at(newNumbers));
    }
}

void RecordCoder::code(std::string& text) {
    const std::size_t size = below(kMaxMomentBytes, text.size());
    spend(size);
    if (isReading_) {
        text = takeBytes(in_.front(), size);
    } else {
        out_.front() += text;
    }
}

void RecordCoder::code(Control& control) {
    const auto known = static_cast<std::size_t>(std::ranges::find(controls_, control) - controls_.begin());
    const std::size_t place = below(std::min(controls_.size() + 1, kControlNames.size()), known);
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
    const std::size_t flags = below(4, (setup.isDetailed ? 1U : 0U) | (setup.isSoak ? 2U : 0U));
    setup.isDetailed = (flags & 1U) != 0;
    setup.isSoak = (flags & 2U) != 0;
}

void RecordCoder::code(LayoutKey& key) {
    // The place stands for no key.
    Control named = key.key.value_or(key.place);
    fields(key.place, named, key.label);
    key.key = named != key.place ? std::optional(named) : std::nullopt;
}

void RecordCoder::code(DeviceEvent& event) {
    using enum DeviceEvent::Type;
    event.type = static_cast<DeviceEvent::Type>(
        below(static_cast<std::size_t>(Layout) + 1, static_cast<std::size_t>(event.type)));
    if (event.type == Change) {
        code(event.control);
    }
    if (event.type == Plug || event.type == Unplug || (event.type == Change && event.control.isOnPad())) {
        event.pad = static_cast<int>(below(kMaxPads + 1, static_cast<std::size_t>(event.pad)));
    }
    if (event.type == Change && event.control.isAxis()) {
        track(event.value, axes_[{event.control.index(), event.pad}], axisGrid_, Lane::Axes);
    } else if (event.type == Change) {
        event.value = static_cast<float>(below(2, event.value != 0 ? 1 : 0));
    } else if (event.type == Move) {
        track(event.position.x, pointer_[0], pointerGrids_[0], Lane::Pointer);
        track(event.position.y, pointer_[1], pointerGrids_[1], Lane::Pointer);
    } else if (event.type == Wheel) {
        code(event.value);
    } else if (event.type == Text) {
        code(event.text);
    } else if (event.type == Layout) {
        code(event.layout);
    }
    event.validate();
}

void RecordCoder::codeNewServices(const StateCheck& check) {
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
void RecordCoder::code(StateCheck& check) {
    raw(&check.hash, StateCheck::kHashBytes, Lane::Hashes);
    codeNewServices(check);
    for (std::size_t first = 0; first < services_.size(); first += kServicesAMask) {
        const auto some = std::span(services_).subspan(first, std::min(kServicesAMask, services_.size() - first));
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
                raw(&some[bit].second, 1, Lane::Hashes);
            }
            if (some[bit].second != 0) {
                check.services.insert(some[bit]);
            }
        }
    }
    spent_ = 0;
}

} // namespace weft::detail
