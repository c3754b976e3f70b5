#include "file_recorders.hpp"
#include "record_coder.hpp"
#include "run_dependencies.hpp"

#include <weft/assets/asset_tap.hpp>
#include <weft/host/run_hooks.hpp>
#include <weft/input/input.hpp>
#include <weft/replay/recorder.hpp>

#include <fmt/core.h>

#include <bit>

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
                stopOnError([&] { detail::AssetRecorder::requireRoomFor(*use, ++assetUses_); });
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
