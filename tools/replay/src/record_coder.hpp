#pragma once

#include "block_file.hpp"
#include "float_coder.hpp"
#include "records.hpp"

namespace weft::detail {

/// Turns records into bytes, or bytes into records. Each type has one `code` function for both directions, so the two
/// cannot disagree. A coder remembers earlier records, so one must see a whole recording, in one direction.
class RecordCoder {
public:
    /// The most memory, in bytes, that the records of one segment may take when read.
    static constexpr std::size_t kMaxSegmentBytes = std::size_t{256} << 20U;
    /// The most services that have state.
    static constexpr std::size_t kMaxServices = 1000;

    void write(Record record);
    /// What was written since the last call.
    [[nodiscard]] Substreams takeWritten() { return std::exchange(out_, {}); }

    /// The next record, or nothing at the end. Throws for one that `write` cannot have made.
    [[nodiscard]] std::optional<Record> read(BlockReader& blocks);

private:
    /// Writes `value` or reads a number, which must be below `limit`, and gives it.
    std::size_t codeBounded(std::size_t limit, std::size_t value);
    /// Writes or reads the length of a list, and charges its memory.
    std::size_t length(std::size_t value);
    void codeBytes(void* bytes, std::size_t size, Substream substream);
    void codeFloat(float& value, FloatCoder& series, FloatDictionary& dictionary, Substream substream);
    void chargeMemory(std::size_t bytes);

    template <class... Fields>
    void fields(Fields&... each) {
        (code(each), ...);
    }
    template <class T>
    void code(T& plain);
    template <class T>
    void code(std::optional<T>& optional);
    template <class T>
    void code(std::vector<T>& list);
    template <class T>
    void code(Assoc<T>& map);
    template <class... Ts>
    void code(std::variant<Ts...>& variant);
    void code(bool& flag) { flag = codeBounded(2, flag ? 1 : 0) != 0; }
    void code(std::string& text);
    void code(AssetId& asset) { code(asset.urn); }
    void code(AttachedNifAsset& asset) { code(asset.text); }
    void code(NamedValue& named) { fields(named.name, named.value); }
    void code(Control& control);

    void code(RunSetup& setup);
    void code(StoreFile& file) { fields(file.name, file.bytes); }
    void code(AssetRead& use) { fields(use.urn, use.hash); }
    void code(AssetChange& change) { fields(change.urn, change.path, change.original, change.bytes); }
    void code(PluginChange& change) { fields(change.name, change.hash); }
    void code(Edit& edit) { fields(edit.name, edit.values); }
    void code(LayoutKey& key);
    void code(DeviceEvent& event);
    static void code(StepBegun& /*begun*/) {}
    void code(StateDumpDelta& change) { code(change.fields); }
    void code(StateChecksum& check);
    void code(RunEnd& end) { code(end.failure); }
    void codeNewServices(const StateChecksum& check);

    bool isReading_ = false;
    Substreams out_;
    SubstreamViews in_;
    std::size_t segmentBytes_ = 0;

    /// The controls, in the order of their first use. Each one's name is stored only once.
    std::vector<Control> controls_;
    std::vector<std::pair<std::string, std::uint8_t>> services_;
    std::array<FloatCoder, 2> pointer_;
    std::array<FloatDictionary, 2> pointerDictionaries_;
    /// The series of each axis, by the control's index and the pad.
    std::map<std::pair<std::size_t, int>, FloatCoder> axes_;
    FloatDictionary axisDictionary_;
};

} // namespace weft::detail
