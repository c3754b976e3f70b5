// What libFuzzer calls. It passes over options with two dashes, so those are ours:
//
//   weft_fuzz --list                                   prints the readers
//   weft_fuzz --reader=NAME FILE...                    gives it these inputs, and prints its diagnostics
//   weft_fuzz --reader=NAME --in=FOLDER --seconds=N    fuzzes it for so much processor time
//
// A run goes on after undefined behaviour or a broken promise, and keeps the first input for each in FOLDER/findings.
#include "mutator.hpp"
#include "reader.hpp"
#include "seeds.hpp"

#include <weft/core/files.hpp>
#include <weft/core/guid.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <csignal>
#include <ctime>
#include <filesystem>
#include <set>

// NOLINTBEGIN(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(char* data, std::size_t size, std::size_t maxSize);
// NOLINTEND(readability-identifier-naming)

namespace weft::fuzz {
namespace {

struct Run {
    const Reader* reader = nullptr;
    /// Empty when given inputs are read.
    std::string folder;
    std::optional<Mutator> mutator;
    std::string_view input;
    std::set<std::string> brokenPromises;
    std::vector<std::string> arguments;
    std::vector<char*> argumentList;
};

Run& thisRun() {
    static Run run;
    return run;
}

std::string nameFor(std::string_view input) {
    return Guid::derive(input).hex().substr(0, 12);
}

void keepFinding(std::string_view kind) {
    if (const Run& run = thisRun(); !run.folder.empty()) {
        const std::string file = fmt::format("{}/findings/{}-{}", run.folder, kind, nameFor(run.input));
        writeFile(file, run.input);
        fmt::print(stderr, "kept {}\n", file);
    }
}

/// libFuzzer ends a run in good order at this signal. Its own limit counts time that a busy machine gives to others.
void stopAfter(std::uint32_t seconds) {
    sigevent event{};
    event.sigev_notify = SIGEV_SIGNAL;
    event.sigev_signo = SIGUSR1;
    timer_t timer{};
    const itimerspec limit{.it_value = {seconds, 0}};
    if (timer_create(CLOCK_PROCESS_CPUTIME_ID, &event, &timer) != 0 || timer_settime(timer, 0, &limit, nullptr) != 0) {
        throw Error("cannot set a timer");
    }
}

/// Writes the seeds and the dictionary, and adds libFuzzer's own options.
void prepareFolder(Run& run) {
    const Seeds seeds = run.reader->seeds();
    for (const std::string& seed : seeds) {
        if (const std::string file = run.folder + "/corpus/seed-" + nameFor(seed); !isFile(file)) {
            writeFile(file, seed);
        }
    }
    const std::vector<std::string> words = wordsIn(run.reader->code);
    std::string dictionary = "\"\\xEF\\xBB\\xBF\"\n";
    for (const std::string& word : words) {
        dictionary += fmt::format("\"{}\"\n", word);
    }
    writeFile(run.folder + "/dictionary", dictionary);
    std::filesystem::create_directories(run.folder + "/findings");
    run.mutator.emplace(seeds, words);
    run.arguments.insert(run.arguments.begin() + 1,
                         {run.folder + "/corpus", "-dict=" + run.folder + "/dictionary",
                          "-artifact_prefix=" + run.folder + "/findings/", "-timeout=60", "-report_slow_units=60",
                          "-rss_limit_mb=3000", "-malloc_limit_mb=1000", "-len_control=0", "-mutate_depth=2",
                          "-entropic_scale_per_exec_time=1", "-print_final_stats=1", "-print_funcs=0"});
}

void startRun(Run& run) {
    const auto option = [&run](std::string_view start) {
        const auto found =
            std::ranges::find_if(run.arguments, [start](const auto& each) { return each.starts_with(start); });
        return found != run.arguments.end() ? std::optional(found->substr(start.size())) : std::nullopt;
    };
    if (option("--list")) {
        for (const Reader& reader : readers()) {
            fmt::print("{}\n", reader.name);
        }
        std::exit(0); // NOLINT(concurrency-mt-unsafe): there is one thread
    }
    run.reader = &readerNamed(option("--reader=").value_or(""));
    run.folder = option("--in=").value_or("");
    if (!run.folder.empty()) {
        prepareFolder(run);
        stopAfter(parse<std::uint32_t>(option("--seconds=").value_or("")).value_or(0));
    }
    for (std::string& argument : run.arguments) {
        run.argumentList.push_back(argument.data());
    }
    run.argumentList.push_back(nullptr);
}

} // namespace
} // namespace weft::fuzz

using namespace weft::fuzz;

// NOLINTBEGIN(readability-identifier-naming)
extern "C" {

int LLVMFuzzerInitialize(int* count, char*** arguments) {
    Run& run = thisRun();
    run.arguments.assign(*arguments, *arguments + *count);
    try {
        startRun(run);
    } catch (const weft::Error& error) {
        weft::printDiagnostic(error.diagnostic());
        std::exit(2); // NOLINT(concurrency-mt-unsafe): there is one thread
    }
    *count = static_cast<int>(run.arguments.size());
    *arguments = run.argumentList.data();
    return 0;
}

int LLVMFuzzerTestOneInput(const char* data, std::size_t size) {
    Run& run = thisRun();
    run.input = {data, size};
    const Verdict verdict = feed(*run.reader, run.input);
    if (run.folder.empty()) {
        fmt::print(stderr, "{}", verdict.diagnostics.text());
    }
    // Its start tells one promise from another; the rest may quote the input.
    if (!verdict.brokenPromise.empty() && run.brokenPromises.insert(verdict.brokenPromise.substr(0, 70)).second) {
        fmt::print(stderr, "SUMMARY: broken promise: {}\n", verdict.brokenPromise);
        keepFinding("promise");
    }
    return 0;
}

std::size_t LLVMFuzzerCustomMutator(char* data, std::size_t size, std::size_t maxSize, unsigned seed) {
    Run& run = thisRun();
    const Shape shape = run.reader->shape;
    if (!run.mutator || shape == Shape::Binary || seed % (shape == Shape::Xml ? 5 : 2) == 0) {
        return LLVMFuzzerMutate(data, size, maxSize);
    }
    const std::string text(data, size);
    return (shape == Shape::Xml ? run.mutator->changeXml(text, seed) : run.mutator->changeText(text, seed))
        .copy(data, maxSize);
}

/// UndefinedBehaviorSanitizer calls it once for each place in the code.
void __ubsan_on_report() {
    keepFinding("undefined");
}

const char* __asan_default_options() {
    return "malloc_context_size=4:quarantine_size_mb=32:detect_stack_use_after_return=0";
}
}
// NOLINTEND(readability-identifier-naming)
