#include "record_coder.hpp"
#include "run_dependencies.hpp"

#include <weft/assets/asset_library.hpp>
#include <weft/assets/asset_tap.hpp>
#include <weft/core/hash.hpp>
#include <weft/host/run_hooks.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/recorder.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <bit>
#include <mutex>

namespace weft {
namespace {

/// The most bytes that the state dumps of a recording that is not detailed may take, before they are compressed.
constexpr std::size_t kDumpBudget = std::size_t{512} << 10U;

/// The state is dumped after 0, 1, 2, 3, 4, 6, 8, 12, 16, 24 steps and so on: never far after a difference, and 35
/// times in an hour.
bool isDumpDue(std::uint64_t steps) {
    return steps == 0 || steps >> std::countr_zero(steps) <= 3;
}

} // namespace

namespace detail {

/// Records the player's store. It tracks what a replay's store will hold, and records only where the real one differs.
class StoreRecorder {
public:
    explicit StoreRecorder(std::function<void(Record)> sink) : sink_(std::move(sink)) {}

    /// The tap to set on the store. This object must outlive it.
    [[nodiscard]] StoreTap tap() {
        return {.onRead = [this](const std::string& name, const auto& bytes) { noteContent(name, bytes); },
                .onWrite = [this](const std::string& name, std::string_view bytes) { known_[name] = hashBytes(bytes); },
                .onRemove =
                    [this](const std::string& name, bool existed) {
                        noteExistence(name, existed);
                        known_.erase(name);
                    },
                .onList = [this](const std::vector<std::string>& names) { noteListing(names); }};
    }

private:
    void noteContent(const std::string& name, const std::optional<std::string>& bytes) {
        const auto known = known_.find(name);
        if (bytes && (known == known_.end() || known->second != hashBytes(*bytes))) {
            known_[name] = hashBytes(*bytes);
            sink_(StoreFile{name, bytes});
        } else if (!bytes && known != known_.end()) {
            sink_(StoreFile{name, std::nullopt});
            known_.erase(known);
        }
    }

    /// For a file of which the run has learned only whether it exists.
    void noteExistence(const std::string& name, bool exists) {
        if (exists != known_.contains(name)) {
            noteContent(name, exists ? std::optional(std::string()) : std::nullopt);
        }
    }

    void noteListing(const std::vector<std::string>& names) {
        for (const auto& [name, hash] : Assoc<std::uint64_t>(known_)) {
            noteExistence(name, std::ranges::binary_search(names, name));
        }
        for (const std::string& name : names) {
            noteExistence(name, true);
        }
    }

    std::function<void(Record)> sink_;
    /// The hash of each file that a replay's store will hold, by name.
    Assoc<std::uint64_t> known_;
};

/// Records the assets that a run loads. It keeps the small ones in memory, so that it has both versions of one that
/// changes.
class AssetRecorder {
public:
    /// The largest file that is kept, and the most that all may take.
    static constexpr std::size_t kMaxKeptFile = std::size_t{256} << 10U;
    static constexpr std::size_t kMaxKeptBytes = std::size_t{16} << 20U;

    /// Reads an asset. Any thread may call it.
    [[nodiscard]] std::string read(const AssetInfo& asset) {
        std::string bytes = asset.read();
        const std::uint64_t hash = hashBytes(bytes);
        const std::scoped_lock lock(mutex_);
        const auto [entry, isNew] = files_.try_emplace(asset.file());
        File& file = entry->second;
        if (isNew) {
            file = {asset.urn(), hash};
            file.isKept = mayEmbed(asset) && bytes.size() <= kMaxKeptFile && keptBytes_ + bytes.size() <= kMaxKeptBytes;
            if (file.isKept) {
                file.original = bytes;
                keptBytes_ += bytes.size();
            }
            records_.emplace_back(AssetRead{file.urn, hashAsset(bytes)});
        } else if (std::exchange(file.hash, hash) != hash) {
            AssetChange change{file.urn, asset.path};
            if (file.isKept && bytes.size() <= kMaxKeptFile) {
                change.original = std::exchange(file.original, std::nullopt);
                change.bytes = bytes;
            }
            records_.emplace_back(std::move(change));
            file.isChangeRecorded = true;
        }
        return bytes;
    }

    /// Notes a reload. If no `read` has recorded a change for it, the asset has moved or is new, and that is recorded.
    void reloaded(const AssetReloaded& reload) {
        const std::scoped_lock lock(mutex_);
        if (const auto file = files_.find(reload.file);
            file != files_.end() && !std::exchange(file->second.isChangeRecorded, false)) {
            records_.emplace_back(AssetChange{file->second.urn});
        }
    }

    /// Notes that assets came, went or moved.
    void webChanged() {
        const std::scoped_lock lock(mutex_);
        records_.emplace_back(AssetChange());
    }

    /// The records since the last call.
    [[nodiscard]] std::vector<Record> take() {
        const std::scoped_lock lock(mutex_);
        return std::exchange(records_, {});
    }

private:
    struct File {
        std::string urn;
        std::uint64_t hash = 0;
        /// The file's first version, until that is recorded.
        std::optional<std::string> original;
        bool isKept = false;
        /// Whether a change has been recorded since its last reload.
        bool isChangeRecorded = false;
    };

    std::mutex mutex_;
    Assoc<File> files_;
    std::size_t keptBytes_ = 0;
    std::vector<Record> records_;
};

} // namespace detail

class Recorder::State : public std::enable_shared_from_this<State> {
public:
    State(Game& game, std::string path, const RecordOptions& options)
        : game_(game), path_(std::move(path)), isPipe_(platform::statusOf(path_).kind == platform::FileKind::Pipe),
          isDetailed_(options.isDetailed), isSoak_(options.isSoak) {
        detail::RunSetup setup = detail::setupOf(game, options.settings);
        setup.isDetailed = isDetailed_;
        setup.isSoak = isSoak_;
        add(std::move(setup));
    }

    void tapFiles() {
        game_.store().setTap(store_.tap());
        // Read the player's settings again, so that they are recorded: the game first read them before the tap was set.
        game_.readPlayerSettings();
        const auto read = [self = shared_from_this()](const AssetInfo& asset) { return self->assets_.read(asset); };
        game_.addPlugin("weft.replay", [&read](Registry& registry) { registry.add(AssetTap{"Recorder", read}); });
    }

    void attach(Host& host) {
        Context& context = host.context();
        if (context.step() != 0 || host_ != nullptr) {
            throw Error("a recording must begin before the first step, and only once");
        }
        host_ = &host;
        recordChecksum();
        if (!isStopped_) {
            file_.emplace(path_, coder_.takeWritten());
        }
        const std::shared_ptr<State> self = shared_from_this();
        host.setHooks({.afterStep = [self] { self->endStep(); },
                       .beforeEdit = [self](const Edit& edit) { self->recordInput(edit); },
                       .beforeUnload =
                           [self](const std::string& name) {
                               self->recordInput(detail::PluginChange{name, detail::hashPlugin(self->game_, name)});
                           },
                       .outlastsQuit = isSoak_});
        if (context.isRunning(std::string(Input::kName))) {
            host.service<Input>().setTap([self](const std::vector<DeviceEvent>& events) { self->beginStep(events); });
        }
        // A soak's reloads come from its edits.
        if (!isSoak_) {
            subscriptions_.push_back(context.bus().subscribe<AssetReloaded>(
                [this](const AssetReloaded& reload) { assets_.reloaded(reload); }));
        }
        subscriptions_.push_back(
            context.bus().subscribe<AssetWebChanged>([this](const AssetWebChanged&) { assets_.webChanged(); }));
    }

    void finish(const std::string& failure) {
        if (file_ && failure.empty() && isAtChecksum_ && !isDetailed_) {
            addDump();
        }
        add(detail::RunEnd{failure});
        flush();
        if (file_) {
            stopOnError([this] { file_->finish(); });
        }
        stop();
    }

    void stop() {
        isStopped_ = true;
        file_.reset();
    }
    void detach() {
        stop();
        subscriptions_.clear();
        game_.store().setTap({});
    }

private:
    template <class Work>
    void stopOnError(const Work& work) {
        try {
            if (!isStopped_) {
                work();
            }
        } catch (const Error& error) {
            stop();
            endsRun_ = isPipe_;
            game_.diagnostics().error({path_}, error.diagnostic().message,
                                      fmt::format("the recording ends after {} steps, and {}", steps_,
                                                  endsRun_ ? "so does the run" : "the run goes on"));
        }
    }

    void add(detail::Record record) {
        stopOnError([&] { coder_.write(std::move(record)); });
    }

    void addAssets() {
        for (detail::Record& record : assets_.take()) {
            if (const auto* use = std::get_if<detail::AssetRead>(&record)) {
                stopOnError([&] { detail::requireRoomFor(*use, ++assetUses_); });
            }
            add(std::move(record));
        }
    }

    void flush() {
        if (file_) {
            stopOnError([this] { file_->append(coder_.takeWritten()); });
        }
    }

    void recordInput(detail::Record record) {
        isAtChecksum_ = false;
        add(std::move(record));
        flush();
    }

    void beginStep(const std::vector<DeviceEvent>& events) {
        addAssets();
        for (const DeviceEvent& event : events) {
            add(event);
        }
        recordInput(detail::StepBegun());
    }

    void endStep() {
        recordChecksum();
        if (endsRun_) {
            host_->context().quit(1);
        }
    }

    void recordChecksum() {
        addAssets();
        if (isStopped_) {
            return;
        }
        steps_ = host_->context().step();
        if (isDetailed_ || isDumpDue(steps_)) {
            addDump();
        }
        add(detail::StateChecksum::of(host_->stateParts(), steps_));
        flush();
        isAtChecksum_ = true;
    }

    void addDump() {
        if (dumpBytes_ > kDumpBudget && !isDetailed_) {
            return;
        }
        std::optional<detail::StateDump> next =
            isDetailed_ ? detail::dumpState(*host_) : detail::dumpBriefState(*host_);
        if (!next) {
            dumpBytes_ = kDumpBudget + 1;
            return;
        }
        detail::StateDumpDelta change = detail::deltaBetween(dump_, *next);
        for (const auto& [path, text] : change.fields) {
            dumpBytes_ += text.value_or("").size() + sizeof(std::uint64_t);
        }
        dump_ = std::move(*next);
        add(std::move(change));
    }

    Game& game_;
    std::string path_;
    bool isPipe_;
    bool isDetailed_;
    bool isSoak_;
    Host* host_ = nullptr;
    detail::RecordCoder coder_;
    std::optional<detail::BlockWriter> file_;
    detail::StoreRecorder store_{[this](detail::Record record) { recordInput(std::move(record)); }};
    detail::AssetRecorder assets_;
    std::vector<Subscription> subscriptions_;

    detail::StateDump dump_;
    std::size_t dumpBytes_ = 0;
    std::size_t assetUses_ = 0;
    std::uint64_t steps_ = 0;
    /// Whether no input has been recorded since the last checksum.
    bool isAtChecksum_ = false;
    bool isStopped_ = false;
    /// A run that feeds a pipe is of no use once that has failed, and a headless one would never end.
    bool endsRun_ = false;
};

Recorder::Recorder(Game& game, std::string path, const RecordOptions& options)
    : state_(std::make_shared<State>(game, std::move(path), options)), detach_([state = state_] { state->detach(); }) {
    state_->tapFiles();
}

void Recorder::attach(Host& host) {
    state_->attach(host);
}

void Recorder::finish(const std::string& failure) {
    state_->finish(failure);
}

} // namespace weft
