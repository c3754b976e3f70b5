#pragma once

#include "block_file.hpp"
#include "float_track.hpp"
#include "records.hpp"

namespace weft::detail {

/// Turns records into bytes, or bytes into records. One function a type serves both ways, so the two cannot disagree.
/// It remembers earlier records, so one coder must see a whole recording, in one direction.
class RecordCoder {
public:
    /// The most memory that the records between two checks may take when read.
    static constexpr std::size_t kMaxMomentBytes = std::size_t{256} << 20U;
    /// The most services that have state.
    static constexpr std::size_t kMaxServices = 1000;

    void write(Record record);
    /// What was written since the last call.
    [[nodiscard]] Lanes takeWritten() { return std::exchange(out_, {}); }

    /// The next record, or nothing at the end. Throws for one that `write` cannot have made.
    [[nodiscard]] std::optional<Record> read(BlockReader& blocks);

private:
    void number(std::uint64_t& value);
    /// A number below `limit`. Gives `value` when writing.
    std::size_t below(std::size_t limit, std::size_t value);
    /// The length of a list.
    std::size_t length(std::size_t value);
    void raw(void* bytes, std::size_t size, Lane lane);
    void track(float& value, FloatTrack& series, FloatGrid& grid, Lane lane);
    void spend(std::size_t bytes);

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
    void code(bool& flag) { flag = below(2, flag ? 1 : 0) != 0; }
    void code(std::string& text);
    void code(AssetId& asset) { code(asset.urn); }
    void code(AttachedNifAsset& asset) { code(asset.text); }
    void code(NamedValue& named) { fields(named.name, named.value); }
    void code(Control& control);

    void code(RunSetup& setup);
    void code(StoreFile& file) { fields(file.name, file.bytes); }
    void code(AssetUse& use) { fields(use.urn, use.hash); }
    void code(AssetChange& change) { fields(change.urn, change.path, change.original, change.bytes); }
    void code(PluginChange& change) { fields(change.name, change.hash); }
    void code(Edit& edit) { fields(edit.name, edit.values); }
    void code(LayoutKey& key);
    void code(DeviceEvent& event);
    static void code(StepBegun& /*begun*/) {}
    void code(SnapshotChange& change) { code(change.fields); }
    void code(StateCheck& check);
    void code(RunEnd& end) { code(end.failure); }
    void codeNewServices(const StateCheck& check);

    bool isReading_ = false;
    Lanes out_;
    LaneViews in_;
    std::size_t spent_ = 0;

    /// In the order of their first use. Each one's name is stored once.
    std::vector<Control> controls_;
    std::vector<std::pair<std::string, std::uint8_t>> services_;
    std::array<FloatTrack, 2> pointer_;
    std::array<FloatGrid, 2> pointerGrids_;
    /// By control and pad.
    std::map<std::pair<std::size_t, int>, FloatTrack> axes_;
    FloatGrid axisGrid_;
};

} // namespace weft::detail
