// The start-up scan beside `find` and a plain Boost.Filesystem walk, on generated trees in the temporary folder.
// `--million` adds a tree of a million files, which takes as many inodes.
#include "comparison.hpp"

#include <weft/assets/asset_web.hpp>
#include <weft/assets/id_recorder.hpp>
#include <weft/core/files.hpp>
#include <weft/core/interrupt.hpp>

#include <benchmark/benchmark.h>
#include <boost/filesystem.hpp>
#include <fcntl.h>
#include <fmt/core.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <fstream>
#include <list>
#include <random>

namespace {

namespace fs = boost::filesystem;

constexpr const char* kMemoryOption = "--memory-of";
constexpr std::size_t kFilesPerFolder = 50;
constexpr std::array kWords{"knight", "forest_floor", "ui", "Boss_Dragon_attack", "rain", "stone_wall", "npc", "fx"};
constexpr std::array kExtensions{"png", "png", "png", "wav", "flat", "xblock", "py", "ogg"};

/// Names are unique, are spread over the folders, and are about as long as a game's.
std::string nameOf(std::size_t file) {
    return fmt::format("{}_{}", kWords.at(file % kWords.size()), file * 7919 % 1'000'003);
}

weft::WebSettings settingsFor(const std::string& folder) {
    return {.roots = {{folder, {}}}, .gameFolder = folder, .threads = 2};
}

/// A generated root, which is removed with this. Its files are sparse, so they have sizes and take no space.
class Tree {
public:
    explicit Tree(std::size_t count) : files(count) {
        const fs::path temporary = fs::temp_directory_path();
        if (struct statvfs disk{};
            ::statvfs(temporary.c_str(), &disk) == 0 && disk.f_files > 0 && disk.f_favail < 2 * count) {
            throw weft::Error(fmt::format("{} has too few free inodes for {} files", temporary.string(), count));
        }
        folder = (temporary / fs::unique_path("weft-bench-%%%%%%")).string();
    }
    Tree(const Tree&) = delete;
    Tree& operator=(const Tree&) = delete;
    ~Tree() {
        boost::system::error_code ignored;
        fs::remove_all(folder, ignored);
    }

    void generate() {
        for (std::size_t file = 0; file < files && !weft::interrupted(); ++file) {
            const std::size_t leaf = file / kFilesPerFolder;
            const std::string parent = fmt::format("{}/area_{}/set_{}", folder, leaf / 50, leaf);
            if (file % kFilesPerFolder == 0) {
                fs::create_directories(parent);
            }
            const std::string path =
                fmt::format("{}/{}.{}", parent, nameOf(file), kExtensions.at(file / 3 % kExtensions.size()));
            const std::size_t size = 256 + file % 3841;
            const int made = ::creat(path.c_str(), 0644);
            if (made < 0 || ::ftruncate(made, static_cast<off_t>(size)) != 0 || ::close(made) != 0) {
                throw weft::Error(weft::Location{path}, "cannot make this file");
            }
            bytes += size;
        }
        weft::Diagnostics diagnostics(weft::printDiagnostic);
        weft::IdRecorder(settingsFor(folder), diagnostics).update();
        fs::rename(folder + "/asset-ids.tsv", folder + "/.ids");
        // Or the writing would go on during the first timings.
        const int root = ::open(folder.c_str(), O_RDONLY | O_CLOEXEC);
        ::syncfs(root);
        ::close(root);
    }

    /// Puts the record of ids in its place, or hides it.
    void setRecorded(bool isRecorded) const {
        fs::remove(folder + "/asset-ids.tsv");
        if (isRecorded) {
            fs::create_hard_link(folder + "/.ids", folder + "/asset-ids.tsv");
        }
    }

    [[nodiscard]] weft::AssetWeb scan() const {
        weft::Diagnostics diagnostics(weft::printDiagnostic);
        return {settingsFor(folder), diagnostics};
    }

    std::size_t files;
    std::string folder;
    std::uint64_t bytes = 0;
};

/// A figure of /proc/self/status, in bytes.
double memoryFigure(const std::string& name) {
    const std::string status = weft::readFile("/proc/self/status");
    return 1024 * std::stod(status.substr(status.find(name + ':') + name.size() + 1));
}

/// Runs a program with its output in a file, and says whether it succeeded.
bool runProgram(std::vector<std::string> words, const std::string& output) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t actions{};
    ::posix_spawn_file_actions_init(&actions);
    ::posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, output.c_str(), O_WRONLY | O_CREAT | O_TRUNC, 0644);
    pid_t child = 0;
    int status = 0;
    const bool isStarted = ::posix_spawnp(&child, arguments.front(), &actions, nullptr, arguments.data(), environ) == 0;
    ::posix_spawn_file_actions_destroy(&actions);
    return isStarted && ::waitpid(child, &status, 0) == child && status == 0;
}

/// Prints how far resident memory rises during a scan, and how much of it the web then keeps.
void printMemory(const std::string& folder) {
    const double before = memoryFigure("VmRSS");
    weft::Diagnostics diagnostics(weft::printDiagnostic);
    const weft::AssetWeb web(settingsFor(folder), diagnostics);
    fmt::print("{} {}\n", memoryFigure("VmHWM") - before, memoryFigure("VmRSS") - before);
}

/// In a new process, for this one's heap has what earlier scans left in it.
void measureMemory(benchmark::State& state, const Tree& tree) {
    const std::string file = tree.folder + "/.memory";
    double peak = 0;
    double kept = 0;
    if (!runProgram({"/proc/self/exe", kMemoryOption, tree.folder}, file) || !(std::ifstream(file) >> peak >> kept)) {
        state.SkipWithError("memory could not be measured");
    }
    fs::remove(file);
    state.counters["peak bytes an asset"] = peak / static_cast<double>(tree.files);
    state.counters["kept"] = kept / static_cast<double>(tree.files);
}

void timeScan(benchmark::State& state, const Tree& tree, bool isRecorded) {
    tree.setRecorded(isRecorded);
    measureMemory(state, tree);
    std::optional<weft::AssetWeb> web;
    for ([[maybe_unused]] const auto iteration : state) {
        web = tree.scan();
    }
    std::uint64_t bytes = 0;
    std::size_t withIds = 0;
    for (const weft::AssetInfo& asset : web->assets()) {
        bytes += asset.size;
        withIds += asset.id ? 1 : 0;
    }
    if (bytes != tree.bytes || web->assets().size() != tree.files || withIds != (isRecorded ? tree.files : 0)) {
        state.SkipWithError("the scan did not find what was generated");
    }
}

void timeFind(benchmark::State& state, const Tree& tree) {
    for ([[maybe_unused]] const auto iteration : state) {
        if (!runProgram({"find", tree.folder, "-type", "f", "-printf", "%s %T@\\n"}, "/dev/null")) {
            state.SkipWithError("find failed");
        }
    }
}

void timeBoost(benchmark::State& state, const Tree& tree) {
    tree.setRecorded(false);
    std::uint64_t bytes = 0;
    for ([[maybe_unused]] const auto iteration : state) {
        for (const fs::directory_entry& entry : fs::recursive_directory_iterator(tree.folder)) {
            if (fs::is_regular_file(entry.status())) {
                bytes += fs::file_size(entry.path());
                benchmark::DoNotOptimize(fs::last_write_time(entry.path()));
            }
        }
    }
    if (bytes != tree.bytes + fs::file_size(tree.folder + "/.ids") + fs::file_size(tree.folder + "/.gitattributes")) {
        state.SkipWithError("the walk did not find what was generated");
    }
}

/// From a URN's text to its asset. Each name comes once, in random order, so the cache does not help.
void timeResolve(benchmark::State& state, const Tree& tree) {
    const weft::AssetWeb web = tree.scan();
    std::vector<std::string> urns;
    std::ranges::transform(web.assets(), std::back_inserter(urns), &weft::AssetInfo::urn);
    std::ranges::shuffle(urns, std::mt19937(1));
    // Copied, so that the texts lie in the order in which they are read.
    const std::vector<std::string> inOrder = urns;
    weft::Diagnostics diagnostics;
    auto urn = inOrder.begin();
    for ([[maybe_unused]] const auto iteration : state) {
        benchmark::DoNotOptimize(web.resolveOne(*urn++, {}, diagnostics));
    }
    if (diagnostics.errorCount() > 0) {
        state.SkipWithError("a name did not resolve");
    }
}

void addBenchmarks(const Tree& tree, const std::string& size) {
    const auto add = [&](const std::string& name, const auto& body, std::size_t iterations) {
        const auto unlessInterrupted = [&tree, body](benchmark::State& state) {
            // Google Benchmark aborts if only some repetitions are skipped, and the trees would then stay.
            if (weft::interrupted()) {
                throw weft::Error("interrupted");
            }
            body(state, tree);
        };
        benchmark::RegisterBenchmark((name + '/' + size).c_str(), unlessInterrupted)
            ->Iterations(static_cast<benchmark::IterationCount>(iterations));
    };
    add("scan", [](benchmark::State& state, const Tree& each) { timeScan(state, each, false); }, 1);
    add("scan_with_ids", [](benchmark::State& state, const Tree& each) { timeScan(state, each, true); }, 1);
    add("find", timeFind, 1);
    add("boost", timeBoost, 1);
    add("resolve", timeResolve, tree.files);
}

} // namespace

int main(int argc, char** argv) try {
    if (argc == 3 && argv[1] == std::string_view(kMemoryOption)) {
        printMemory(argv[2]);
        return 0;
    }
    // malloc would learn to keep large blocks from one scan to the next, which it cannot do for a game's first.
    ::mallopt(M_MMAP_THRESHOLD, 128 << 10); // NOLINT(concurrency-mt-unsafe): there is no other thread yet
    // So that Ctrl-C still removes the trees.
    weft::catchInterrupts();
    char** const end = std::remove(argv, argv + argc, std::string_view("--million"));
    std::list<Tree> trees;
    addBenchmarks(trees.emplace_back(100'000), "100k");
    if (end != argv + argc) {
        addBenchmarks(trees.emplace_back(1'000'000), "1M");
    }
    std::ranges::for_each(trees, &Tree::generate);
    return weft::bench::compare(static_cast<int>(end - argv), argv,
                                {{"find/100k", "scan/100k", "at least 1"},
                                 {"find/100k", "scan_with_ids/100k", "at least 1"},
                                 {"boost/100k", "scan/100k", "at least 2"},
                                 {"boost/100k", "scan_with_ids/100k", "at least 2"},
                                 {"scan/1M", "scan/100k", "at most 12"},
                                 {"scan_with_ids/1M", "scan_with_ids/100k", "at most 12"}});
} catch (...) {
    weft::printDiagnostic(weft::currentError("").diagnostic());
    return 1;
}
